#include "brush/library/defaults.h"

#include "brush/library/edit.h"
#include "brush/library/generated.h"

typedef struct {
    const char *name, *description;
    uint32_t color;
    ScuTipKind tips[2]; /* its own, and its dual's */
    ScuGrainKind grain;
    const char *settings; /* the members of a JSON object */
    const char *curves;   /* likewise */
} Recipe;

/* Curves for the radius, which add to its logarithm. Declination is 90 for an upright pen, and a
 * writing grip has about 55. */
#define FIRM "'pressure': [[0, -0.45], [0.5, -0.1], [1, 0.1]]"
#define SUPPLE "'pressure': [[0, -1.3], [0.25, -0.6], [0.6, -0.15], [1, 0.1]]"
#define POINTED "'pressure': [[0, -2.8], [0.15, -1.8], [0.35, -1], [0.65, -0.35], [1, 0.15]]"
#define ON_ITS_SIDE(growth)                                                                        \
    "'tilt_declination': [[0, " #growth "], [25, " #growth "], [50, 0], [90, 0]]"

/* A flow that starts from none: the base of opaque_multiply is 1. */
#define FLOW_BY_PRESSURE "'opaque_multiply': {'pressure': [[0, -1], [1, 0]]}"
#define FLOW_FROM_FAINT "'opaque_multiply': {'pressure': [[0, -0.9], [0.3, -0.5], [1, 0]]}"
#define FLOW_SOON "'opaque_multiply': {'pressure': [[0, -1], [0.12, -0.3], [0.4, 0], [1, 0]]}"
#define PALER_ON_ITS_SIDE(change) "'opaque': {" ON_ITS_SIDE(change) "}"

/* Dry media catch on the peaks of the paper, and pressure pushes them into its hollows. */
#define TOOTH "'grain_mode': 'height', "
#define PAPER "'paper': true, "
/* The paper eats into the soft rim of a dab, and leaves its middle alone. */
#define ROUGH_EDGED PAPER "'grain_mode': 'subtract', "
/* Pressure sets a tone, and the screen is cut from that once, so that its edges stay smooth. */
#define SCREEN "'grain_mode': 'screen', "
#define PRINTED                                                                                    \
    SCREEN "'grain_repeats': true, 'grain_scale': 0.25, 'grain_pressure': 0.72,"                   \
           " 'opacity_pressure': 0.85, 'hardness': 0.85, 'dabs_per_actual_radius': 4, "
#define DRAGGED "'angle_source': 'direction', "

static const Recipe recipes[] = {
/* clang-format off */
#include "brush/library/sets/pencil.inc"
#include "brush/library/sets/ink.inc"
#include "brush/library/sets/marker.inc"
#include "brush/library/sets/dry.inc"
#include "brush/library/sets/paint.inc"
#include "brush/library/sets/watercolor.inc"
#include "brush/library/sets/spray.inc"
#include "brush/library/sets/texture.inc"
#include "brush/library/sets/nature.inc"
#include "brush/library/sets/blend.inc"
#include "brush/library/sets/erase.inc"
    /* clang-format on */
};

const char *scu_default_brush_name(size_t index)
{
    return index < G_N_ELEMENTS(recipes) ? recipes[index].name : NULL;
}

static const Recipe *recipe_for(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(recipes); i++) {
        if (g_str_equal(recipes[i].name, name))
            return &recipes[i];
    }
    return NULL;
}

bool scu_default_brush_exists(const char *name)
{
    return recipe_for(name) != NULL;
}

ScuColor scu_default_brush_color(const char *name)
{
    uint32_t color = recipe_for(name) ? recipe_for(name)->color : 0x23324a;
    return (ScuColor){(color >> 16) / 255.0, (color >> 8 & 255) / 255.0, (color & 255) / 255.0, 1};
}

static ScuBrush *make_brush(const Recipe *recipe)
{
    ScuBrush *brush = scu_brush_new_plain(recipe->name);
    brush->description = g_strdup(recipe->description);
    g_autofree char *text = g_strdup_printf("{'follows_dpi': true, %s, 'curves': {%s}}",
                                            recipe->settings, recipe->curves);
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) settings = scu_json_parse(text, -1, &error);
    if (!settings || !scu_brush_apply(brush, settings, &error))
        g_error("The built-in brush %s: %s", recipe->name, error->message);
    scu_add_generated_tips(brush, recipe->tips[0]);
    if (brush->dual)
        scu_add_generated_tips(brush->dual, recipe->tips[1]);
    brush->grain = scu_generated_grain(recipe->grain);
    return brush;
}

ScuBrush *scu_default_brush(const char *name)
{
    static ScuBrush *made[G_N_ELEMENTS(recipes)];
    const Recipe *recipe = recipe_for(name);
    ScuBrush **brush = &made[recipe - recipes];
    if (g_once_init_enter(brush))
        g_once_init_leave(brush, make_brush(recipe));
    return scu_brush_ref(*brush);
}
