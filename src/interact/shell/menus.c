/* The Actions and Adjustments menus. */
#include "interact/shell/shell.h"

typedef struct {
    ScuPanel panel;
    int page;
} Menu;

#define ITEM(name)                                                                                 \
    {                                                                                              \
        name, SCU_CONTROL_ACTION                                                                   \
    }

static const ScuControl add_items[] = {
    ITEM("insert-image"), ITEM("insert-layers"), ITEM("text"),     ITEM("gradient"), SCU_SEPARATOR,
    ITEM("cut"),          ITEM("copy"),          ITEM("copy-all"), ITEM("paste"),    {0},
};

static const ScuControl canvas_items[] = {
    ITEM("crop"),          ITEM("resize"),        ITEM("flip-horizontal"),
    ITEM("flip-vertical"), ITEM("rotate-canvas"), SCU_SEPARATOR,
    ITEM("guides"),        ITEM("symmetry"),      SCU_SEPARATOR,
    ITEM("animation"),     ITEM("reference"),     ITEM("history"),
    SCU_SEPARATOR,         ITEM("mirror"),        ITEM("values"),
    ITEM("fit"),           ITEM("actual-size"),   {0},
};

static const ScuControl share_items[] = {
    ITEM("export"),           ITEM("export-layers"), ITEM("export-animation"),
    ITEM("export-timelapse"), SCU_SEPARATOR,         ITEM("share"),
    ITEM("save-elsewhere"),   ITEM("notes"),         {0},
};

static const ScuControl setup_items[] = {
    ITEM("sidebar-on-right"),
    ITEM("brush-cursor"),
    ITEM("finger-paints"),
    ITEM("hide-interface"),
    ITEM("fullscreen"),
    SCU_SEPARATOR,
    ITEM("choose-quick-menu"),
    ITEM("preferences"),
    ITEM("shortcuts"),
    ITEM("about"),
    {0},
};

static const ScuControl more_color_items[] = {
    ITEM("adjust-exposure"),     ITEM("adjust-vibrance"),      ITEM("adjust-black-white"),
    ITEM("adjust-photo-filter"), ITEM("adjust-channel-mixer"), ITEM("adjust-selective-color"),
    ITEM("adjust-posterize"),    ITEM("adjust-threshold"),     {0},
};

static const ScuControl adjustment_items[] = {
    ITEM("adjust-hsb"),
    ITEM("adjust-balance"),
    ITEM("adjust-curves"),
    ITEM("adjust-levels"),
    ITEM("adjust-brightness"),
    ITEM("adjust-gradient-map"),
    ITEM("invert"),
    ITEM("lightness-to-alpha"),
    {"more-colors", SCU_CONTROL_MENU, N_("More"), .members = more_color_items},
    SCU_SEPARATOR,
    ITEM("blur"),
    ITEM("motion-blur"),
    ITEM("sharpen"),
    ITEM("noise"),
    ITEM("bloom"),
    ITEM("chromatic-aberration"),
    SCU_SEPARATOR,
    ITEM("liquify"),
    ITEM("clone"),
    {0},
};

static const ScuChoice tabs[] = {{N_("Add")}, {N_("Canvas")}, {N_("Share")}, {N_("Setup")}, {0}};

/* Choosing a tab swaps the rows, so the table is the page's. */
static void show_page(void *panel)
{
#define PAGE(items)                                                                                \
    {                                                                                              \
        {"page", SCU_CONTROL_CHOICE, .offset = offsetof(Menu, page), .choices = tabs,              \
         .changed = show_page},                                                                    \
            {"items", SCU_CONTROL_GROUP, .members = (items)},                                      \
        {                                                                                          \
            0                                                                                      \
        }                                                                                          \
    }
    static const ScuControl pages[][3] = {PAGE(add_items), PAGE(canvas_items), PAGE(share_items),
                                          PAGE(setup_items)};
    Menu *self = panel;
    self->panel.controls = pages[self->page];
}

/* A preference is ticked in place; any other item is the end of the menu. */
static void item_chosen(void *panel, const ScuControl *control)
{
    if (control->type == SCU_CONTROL_ACTION &&
        !scu_action_find(((ScuPanel *)panel)->editor, control->name)->setting)
        scu_panel_close(panel);
}

const ScuPanelClass scu_actions_menu = {
    "actions",    N_("Actions"),     SCU_PLACE_LEFT,
    sizeof(Menu), .init = show_page, .changed = item_chosen,
};

const ScuPanelClass scu_adjustments_menu = {
    "adjustments",          N_("Adjustments"), SCU_PLACE_LEFT, .controls = adjustment_items,
    .changed = item_chosen,
};
