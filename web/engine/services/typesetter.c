/* Text in the browser's fonts: see web/src/services/text.ts. */
#include "base/typesetter.h"
#include "base/projection.h"
#include "call.h"

struct ScuTextLayout {
    json_object *metrics;
};

static ScuRect read_rect(json_object *metrics, const char *name)
{
    double sides[4] = {0};
    scu_json_read_numbers(json_object_object_get(metrics, name), sides, 4);
    return scu_box_pixels((ScuBox){sides[0], sides[1], sides[2], sides[3]});
}

ScuTextLayout *scu_text_layout_new(const ScuText *text, ScuTextMetrics *metrics, GError **error)
{
    g_autoptr(ScuTextLayout) layout = g_new(ScuTextLayout, 1);
    json_object *arguments =
        scu_json_format("{'text': %s, 'font': %s, 'x': %f, 'y': %f, 'size': %f, 'width': %f, "
                        "'lineSpacing': %f, 'letterSpacing': %f, 'align': %f}",
                        text->text, text->font, text->x, text->y, text->size, text->width,
                        text->line_spacing, text->letter_spacing, text->align / 2.0);
    json_object *reply = layout->metrics =
        web_service_call(layout, "text", arguments, NULL, 0, error);
    if (!reply)
        return NULL;
    *metrics =
        (ScuTextMetrics){read_rect(reply, "lines"), read_rect(reply, "ink"),
                         scu_json_get_bool(reply, "hasEmoji"), scu_json_get_text(reply, "family")};
    return g_steal_pointer(&layout);
}

void scu_text_layout_free(ScuTextLayout *layout)
{
    web_service_close(layout);
    json_object_put(layout->metrics);
    g_free(layout);
}

static json_object *describe_rect(ScuRect rect)
{
    return scu_json_format("{'x': %d, 'y': %d, 'width': %d, 'height': %d}", rect.x, rect.y,
                           rect.width, rect.height);
}

bool scu_text_layout_draw_letters(const ScuTextLayout *layout, ScuRect rect, uint8_t *coverage,
                                  GError **error)
{
    return web_service_run(layout, "drawLetters", describe_rect(rect), coverage,
                           scu_rect_area(rect), error);
}

bool scu_text_layout_draw_emoji(const ScuTextLayout *layout, ScuRect rect, uint8_t *rgba,
                                GError **error)
{
    return web_service_run(layout, "drawEmoji", describe_rect(rect), rgba, 4 * scu_rect_area(rect),
                           error);
}
