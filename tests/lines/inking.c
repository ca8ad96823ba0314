#include "inking.h"

#include "document/live-layer.h"

ScuSession *inking_session(int width, int height)
{
    ScuSession *session = test_session(width, height);
    test_run(session, "{'op':'layer.add','kind':'lines','name':'Ink'}");
    return session;
}

void ink_line(ScuSession *session, double x0, double y0, double x1, double y1)
{
    test_run(session, "{'op':'stroke'," PLAIN_PEN ",'points':[[0,%g,%g,1],[1,%g,%g,1]]}", x0, y0,
             x1, y1);
}

char *wave_points(double x0, double y0, double x1, double y1, double height, double wavelength)
{
    enum { STEPS = 60 };
    GString *text = g_string_new("[");
    for (int i = 0; i <= STEPS; i++) {
        double share = (double)i / STEPS;
        double aside = height * sin(2 * G_PI * share * hypot(x1 - x0, y1 - y0) / wavelength);
        g_string_append_printf(text, "%s[%g,%.2f,%.2f,%.3f]", i ? "," : "", i * 0.01,
                               x0 + (x1 - x0) * share, y0 + (y1 - y0) * share + aside,
                               0.4 + 0.6 * sin(G_PI * share));
    }
    return g_string_free(g_string_append_c(text, ']'), false);
}

int line_count(ScuSession *session)
{
    g_autoptr(json_object) reply = test_ask(session, "{'op':'line.list'}");
    return (int)json_object_array_length(json_object_object_get(reply, "lines"));
}

bool is_inked(ScuSession *session, int x, int y)
{
    return fixture_alpha(session, x, y) > 0.5;
}

double ink_in_column(ScuSession *session, int x)
{
    double sum = 0;
    for (int y = 0; y < test_document(session)->canvas.height; y++)
        sum += fixture_alpha(session, x, y);
    return sum;
}

void assert_as_drawn_afresh(ScuSession *session)
{
    g_autoptr(ScuDocument) draft = scu_document_copy(test_document(session));
    ScuLayer *layer = scu_document_edit_layer(draft, draft->active);
    g_assert_cmpint(layer->kind, ==, SCU_LAYER_LINES);
    scu_tile_map_replace(&layer->pixels, NULL);
    g_assert_true(scu_live_layer_draw(draft, layer, NULL, NULL));
    g_assert_cmpint(fixture_difference(layer->pixels, fixture_tiles(session),
                                       scu_rect_grow(scu_document_rect(draft), 1)),
                    ==, 0);
}
