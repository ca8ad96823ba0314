#include "interact/brushes/relevance.h"

#include "brush/brush.h"

static bool matches_any(const char *patterns, const char *name)
{
    g_auto(GStrv) each = g_strsplit(patterns, " ", -1);
    char **pattern = each;
    while (*pattern && !g_pattern_match_simple(*pattern, name))
        pattern++;
    return *pattern != NULL;
}

bool scu_setting_matters(const ScuBrush *brush, const char *name)
{
    const ScuBrushSettings *settings = &brush->settings;
    bool stamps = !settings->bristles.enabled;
    bool is_wet = scu_brush_is_wet(settings);
    const struct {
        const char *patterns;
        bool matters;
    } needs[] = {
        {"hardness", stamps && brush->tips->len == 0},
        {"spacing scatter* count* *_jitter water absorb salt", stamps},
        {"grain_scale grain_zoom grain_shift grain_repeats", brush->grain && !settings->paper},
        {"grain_*", scu_brush_has_grain(brush)},
        {"dual_*", brush->dual != NULL},
        {"concentration granulation mottle bleed lift", is_wet},
        {"load pickup thickness bristle_* furrows dryness thinned carry streaks dirty gloss banks "
         "plough "
         "scrape",
         !stamps},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(needs); i++) {
        if (matches_any(needs[i].patterns, name))
            return needs[i].matters;
    }
    return true;
}
