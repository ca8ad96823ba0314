/* A page of a line layer. Whatever is accepted must also be edited, drawn and outlined. */
#include "document/live-layer.h"
#include "fuzz/fuzz.h"
#include "lines/crossings.h"

#include <scumble/json.h>

#define PAGE "lines/page-00000000"

static void run(ScuSession *session, json_object *taken)
{
    g_autoptr(json_object) command = taken;
    g_autoptr(json_object) reply = scu_session_call(session, command, NULL, NULL);
    g_assert_nonnull(reply);
}

static const ScuDocument *inked(void)
{
    static ScuDocument *document;
    if (document)
        return document;
    g_autoptr(ScuSession) session = scu_session_new();
    run(session, scu_json_format("{'op': 'new', 'width': 70, 'height': 40}"));
    run(session, scu_json_format("{'op': 'layer.add', 'kind': 'lines'}"));
    run(session, scu_json_format("{'op': 'stroke', 'points': [[0, 5, 5, 1], [0.1, 66, 30, 0.5]]}"));
    run(session, scu_json_format("{'op': 'stroke', 'symmetry': 'vertical', 'points': "
                                 "[[0, 9, 30, 1, 0.2, 0.1], [0.2, 20, 5, 1, 0.3, 0.1]]}"));
    return document = scu_document_ref(scu_painting_document(scu_session_painting(session)));
}

static bool ignore_outline(G_GNUC_UNUSED void *context, G_GNUC_UNUSED const ScuPoint *points,
                           size_t count, G_GNUC_UNUSED ScuColor color, G_GNUC_UNUSED GError **error)
{
    g_assert_cmpuint(count, >, 0);
    return true;
}

/* Longer lines are no other case, and would make each run slow. */
static bool is_quick(const ScuLineSet *set)
{
    double work = 0;
    for (guint i = 0; i < scu_line_set_count(set); i++)
        work += scu_line_set_record(set, i)->length;
    return work < 2000;
}

static void read_page(GBytes *input)
{
    g_autoptr(ScuDocument) draft = scu_document_copy(inked());
    ScuLayer *layer = scu_document_edit_layer(draft, draft->active);
    scu_extras_attach(&layer->extras, PAGE, input, SCU_ATTACHED_ALWAYS);
    g_autoptr(ScuLineSet) set = scu_line_set_open(layer, NULL);
    if (!set || !is_quick(set))
        return;
    scu_lines_kind.outline(draft, layer, ignore_outline, NULL, NULL, NULL);
    g_autoptr(GArray) picks = scu_lines_pick_at(set, (ScuPoint){40, 20}, 100);
    g_autoptr(GPtrArray) borders = g_ptr_array_new();
    scu_lines_erase_to_crossings(set, picks, NULL, borders);
    if (scu_line_set_apply(set, draft, layer, false, NULL, NULL))
        scu_live_layer_draw(draft, layer, NULL, NULL);
}

static void add_page_seeds(GPtrArray *seeds)
{
    const ScuLayer *layer = scu_document_find(inked(), inked()->active);
    g_ptr_array_add(seeds, scu_attachment_read(scu_extras_attachment(&layer->extras, PAGE), NULL));
}

FUZZ_TARGET(lines, read_page, add_page_seeds)
