/* The Colours panel's page of palettes. It reads their folder only when it is on show. */
#pragma once

#include "interact/core/panel.h"

#include <scumble/formats.h>

/* The Colours panel begins with this, so that the page's controls can be given that panel. */
typedef struct {
    ScuPanel panel;
    char **titles; /* NULL until the page is loaded */
    char **short_titles;
    ScuChoice *choices;
    int chosen;
    ScuPalette *palette; /* NULL if it cannot be read */
    json_object *swatches;
    int pointed_at; /* the swatch that the menu is for */
} ScuPalettePage;

extern const ScuControl scu_palette_controls[];

/* Does nothing if it is loaded already. */
void scu_palette_page_load(ScuPalettePage *page);
void scu_palette_page_unload(ScuPalettePage *page);
/* NULL if there is none. Its colour is in sRGB. */
ScuSwatch *scu_palette_page_swatch(ScuPalettePage *page, int index);
