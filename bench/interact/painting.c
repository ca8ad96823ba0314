#include "painting.h"

#include "command/command.h"
#include "document/painting.h"
#include "support/measure.h"
#include "support/pictures.h"

enum { PATCHES = 12, LINE_GAP = 256 };

static void draw_line(ScuSession *session, int side, int place, bool across)
{
    g_autoptr(GString) points = g_string_new(NULL);
    for (int along = 0; along <= side; along += 32) {
        double aside = place + 12 * sin((along - side / 2.0) / 50.0);
        g_string_append_printf(points, "%s[%.3f, %.1f, %.1f, 0.8]", along ? "," : "",
                               along / 1000.0, across ? along : aside, across ? aside : along);
    }
    bench_run(session, "{'op': 'stroke', 'radius': 3, 'points': [%s]}", points->str);
}

ScuDocument *make_painting(int side)
{
    static const char *const modes[] = {"normal", "multiply", "screen", "overlay"};
    g_autoptr(ScuSession) session = scu_session_new();
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    bench_run(session, "{'op': 'new', 'width': %d, 'height': %d}", side, side);
    picture_put(session, picture_dense((ScuRect){0, 0, side, side}, 0, true));
    for (int i = 0; i < PATCHES; i++) {
        bench_run(session, "{'op': 'layer.add'}");
        bench_run(session, "{'op': 'layer.set', 'blend': '%s', 'opacity': 0.8}", modes[i % 4]);
        ScuRect patch = {g_rand_int_range(chance, 0, side * 3 / 4),
                         g_rand_int_range(chance, 0, side * 3 / 4), side / 4, side / 4};
        picture_put(session, picture_dense(patch, i + 1, false));
    }
    bench_run(session, "{'op': 'layer.add', 'name': 'Paint'}");
    picture_put(session,
                picture_dense((ScuRect){side / 4, side / 4, side / 2, side / 2}, 99, false));
    bench_run(session, "{'op': 'layer.add', 'name': 'Lines', 'kind': 'lines'}");
    bench_run(session, "{'op': 'layer.set', 'reference': true}");
    for (int place = side / 2 % LINE_GAP; place <= side; place += LINE_GAP) {
        draw_line(session, side, place, true);
        draw_line(session, side, place, false);
    }
    bench_run(session, "{'op': 'layer.select', 'name': 'Paint'}");
    return scu_document_ref(scu_painting_document(scu_session_painting(session)));
}

bool open_copy(ScuSession *session, void *document, G_GNUC_UNUSED ScuProgress *progress,
               G_GNUC_UNUSED GError **error)
{
    scu_session_set_painting(session, scu_painting_new(scu_document_ref(document)));
    return true;
}
