/* The Actions and Adjustments menus. */
#include "interact/shell/shell.h"

typedef struct {
    ScuPanel panel;
    int page;
} Menu;

static const ScuControl add_items[] = {
    SCU_ITEM("insert-image"),
    SCU_ITEM("insert-layers"),
    SCU_ITEM("text"),
    SCU_ITEM("gradient"),
    SCU_ITEM("shapes"),
    SCU_ITEM("panels"),
    SCU_ITEM("balloons"),
    SCU_ITEM("layer-add-lines"),
    SCU_ITEM("flats"),
    SCU_SEPARATOR,
    SCU_ITEM("cut"),
    SCU_ITEM("copy"),
    SCU_ITEM("copy-all"),
    SCU_ITEM("paste"),
    {0},
};

static const ScuControl print_items[] = {
    SCU_ITEM("print-setup"),
    SCU_ITEM("page-guides"),
    SCU_ITEM("proof"),
    SCU_ITEM("gamut-warning"),
    {0},
};

static const ScuControl canvas_items[] = {
    SCU_ITEM("crop"),
    SCU_ITEM("resize"),
    SCU_ITEM("paper"),
    SCU_ITEM("wet-paint"),
    SCU_ITEM("flip-horizontal"),
    SCU_ITEM("flip-vertical"),
    SCU_ITEM("rotate-canvas"),
    SCU_SEPARATOR,
    SCU_ITEM("guides"),
    SCU_ITEM("symmetry"),
    SCU_ITEM("light"),
    {"print", SCU_CONTROL_MENU, N_("Print"), "print", .members = print_items},
    SCU_SEPARATOR,
    SCU_ITEM("animation"),
    SCU_ITEM("reference"),
    SCU_ITEM("history"),
    SCU_SEPARATOR,
    SCU_ITEM("mirror"),
    SCU_ITEM("values"),
    SCU_ITEM("fit"),
    SCU_ITEM("actual-size"),
    {0},
};

static const ScuControl share_items[] = {
    SCU_ITEM("export"),
    SCU_ITEM("export-layers"),
    SCU_ITEM("export-animation"),
    SCU_ITEM("export-timelapse"),
    SCU_SEPARATOR,
    SCU_ITEM("share"),
    SCU_ITEM("save-elsewhere"),
    SCU_ITEM("notes"),
    {0},
};

static const ScuControl setup_items[] = {
    SCU_ITEM("sidebar-on-right"),
    SCU_ITEM("brush-cursor"),
    SCU_ITEM("finger-paints"),
    SCU_ITEM("hide-interface"),
    SCU_ITEM("fullscreen"),
    SCU_SEPARATOR,
    SCU_ITEM("choose-quick-menu"),
    SCU_ITEM("preferences"),
    SCU_ITEM("shortcuts"),
    SCU_ITEM("guide"),
    SCU_ITEM("about"),
    {0},
};

static const ScuControl more_color_items[] = {
    SCU_ITEM("adjust-exposure"),
    SCU_ITEM("adjust-vibrance"),
    SCU_ITEM("adjust-black-white"),
    SCU_ITEM("adjust-photo-filter"),
    SCU_ITEM("adjust-channel-mixer"),
    SCU_ITEM("adjust-selective-color"),
    SCU_ITEM("adjust-posterize"),
    SCU_ITEM("adjust-threshold"),
    {0},
};

static const ScuControl adjustment_items[] = {
    SCU_ITEM("adjust-hsb"),
    SCU_ITEM("adjust-balance"),
    SCU_ITEM("adjust-curves"),
    SCU_ITEM("adjust-levels"),
    SCU_ITEM("adjust-brightness"),
    SCU_ITEM("adjust-gradient-map"),
    SCU_ITEM("invert"),
    SCU_ITEM("lightness-to-alpha"),
    {"more-colors", SCU_CONTROL_MENU, N_("More"), .members = more_color_items},
    SCU_SEPARATOR,
    SCU_ITEM("blur"),
    SCU_ITEM("motion-blur"),
    SCU_ITEM("sharpen"),
    SCU_ITEM("noise"),
    SCU_ITEM("bloom"),
    SCU_ITEM("chromatic-aberration"),
    SCU_SEPARATOR,
    SCU_ITEM("liquify"),
    SCU_ITEM("clone"),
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
        !scu_action_find(scu_panel_editor(panel), control->name)->setting)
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
