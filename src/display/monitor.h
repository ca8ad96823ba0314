/* Converts screen tiles from a painting's profile to the screen's, for a proof by way of the
 * press's. Frames hold the result, so every kind of screen shows the same. */
#pragma once

#include "display/screen-tile.h"
#include "formats/color-table.h"
#include "formats/profile.h"

#include <scumble/display.h>

typedef struct {
    GBytes *screen; /* borrowed */
    /* What it was prepared for. */
    GBytes *painting;
    ScuAttachment *press;
    ScuProof proof;

    ScuConverter *converter;
    ScuColorTable *proof_table;
} ScuMonitor;

/* It starts prepared for sRGB. */
void scu_monitor_init(ScuMonitor *monitor, GBytes *screen);
void scu_monitor_clear(ScuMonitor *monitor);
bool scu_monitor_suits(const ScuMonitor *monitor, const ScuDocument *document, ScuProof proof);
/* After a failure it suits them, and shows no proof. */
bool scu_monitor_prepare(ScuMonitor *monitor, const ScuDocument *document, ScuProof proof,
                         GError **error);

static inline bool scu_monitor_converts(const ScuMonitor *monitor)
{
    return monitor->converter || monitor->proof_table;
}

/* A new tile. Thread-safe. */
ScuScreenTile *scu_monitor_convert(const ScuMonitor *monitor, const ScuScreenTile *tile);
