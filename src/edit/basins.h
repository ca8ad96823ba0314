/* Line art cut into rooms, with the doors between them.
 *
 * A pixel's clearance is its distance from the nearest ink, or inside the ink, minus its distance
 * from the nearest paper. Take that as a height, and let each pixel climb to its peak. The pixels
 * of one peak are a basin. Basins meet at the narrowest part of each opening and along the middle
 * of each line, so together they cover the page. A door is the highest place on such a border.
 *
 * Basins that hardly rise above a door are joined across it, and what is left are rooms. */
#pragma once

#include "edit/bitmap.h"

typedef struct ScuRooms ScuRooms;

enum { SCU_MAX_ROOMS_AREA = 1 << 29 }; /* in pixels */

/* `paper` is the pixels without ink. */
ScuRooms *scu_rooms_find(ScuBitmap *paper, int width, int height, ScuProgress *progress,
                         GError **error);
void scu_rooms_free(ScuRooms *rooms);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuRooms, scu_rooms_free)

typedef struct {
    uint32_t a, b;   /* rooms */
    float clearance; /* half its width, or below 0 if it goes through ink */
} ScuDoor;

/* Rooms are numbered from 0, about in reading order. */
uint32_t scu_rooms_count(const ScuRooms *rooms);
/* The greatest clearance in a room. */
float scu_rooms_peak(const ScuRooms *rooms, uint32_t room);
/* Widest first. Two rooms may have several. */
const ScuDoor *scu_rooms_doors(const ScuRooms *rooms, size_t *count);

/* These take pixels of the page. The first is right to within SCU_CLEARANCE_SLACK. */
enum { SCU_CLEARANCE_SLACK = 8 };
float scu_rooms_clearance_near(const ScuRooms *rooms, int x, int y);

/* A stretch of a row, from the end of the one before it. */
typedef struct {
    uint32_t room;
    int end;
} ScuRoomRun;

/* The run that holds a pixel. Those after it follow in memory, to the end of the row. */
const ScuRoomRun *scu_rooms_run_at(const ScuRooms *rooms, int x, int y);
