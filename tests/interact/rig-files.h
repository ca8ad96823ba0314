/* Paintings and pictures on the disk, for a rig to open and to be compared with. */
#pragma once

#include "interact/rig.h"

/* Like rig_new(), but the painting saves itself in the gallery. */
Rig *rig_with_file(void);
/* Gives any rig that painting. */
void rig_start_file(Rig *rig);
/* A new string: where the open painting saves itself. */
char *rig_path(Rig *rig);
/* From 100, 100 to 300, 200, in two steps, and left selected. */
void rig_paint_red_patch(Rig *rig);
/* The problem on show must have these words. */
void rig_expect_told(Rig *rig, const char *words);

/* A path in the gallery's folder. */
char *gallery_path(const char *title);
/* Writes a picture of one colour, 60 × 40, in the test's folder and the name's format. */
char *make_picture(const char *name, const char *color);
/* A session that has opened the file. */
ScuSession *session_for_file(const char *path);
ScuColor pixel_in_file(const char *path, int x, int y);
bool file_contains(const char *path, const char *text);

#define assert_red(color) assert_color_near(color, 1, 0, 0, 1, 0.001)
#define assert_green(color) assert_color_near(color, 0, 1, 0, 1, 0.001)
#define assert_blue(color) assert_color_near(color, 0, 0, 1, 1, 0.001)
#define assert_shows(rig, panel, control, words)                                                   \
    g_assert_nonnull(strstr(scu_json_get_text(rig_control(rig, panel, control), "value"), words))
#define assert_hidden(rig, panel, control, hidden)                                                 \
    g_assert_cmpint(scu_json_get_bool(rig_control(rig, panel, control), "hidden"), ==, hidden)
