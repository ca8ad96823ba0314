/* Effects, as JSON and in a PSD file, and what is kept of such a file.
 * Whatever is accepted must also be drawn and written. */
#include "compose/compose.h"
#include "document/layer-effects.h"
#include "document/planning.h"
#include "effects/samples.h"
#include "exchange/table.h"
#include "formats/layered/made-up.h"
#include "fuzz/fuzz.h"

static ScuDocument *painting_with(json_object *effects)
{
    g_autoptr(ScuDocument) document = picture_document(4, 4, 1, false);
    ScuLayer *layer = scu_document_edit_layer(document, document->active);
    return scu_layer_set_effects(layer, effects, NULL) ? g_steal_pointer(&document) : NULL;
}

static void draw(const ScuDocument *document)
{
    g_autoptr(ScuPlan) plan = scu_document_plan(document, SCU_PLAN_PICTURE);
    ScuFloatPixels picture;
    g_assert_true(scu_compose_tile(plan, (ScuTilePos){0, 0}, &picture, NULL));
}

static void read_json(GBytes *input)
{
    ScuReader text = scu_reader_of(input);
    g_autoptr(json_object) effects =
        text.at ? scu_json_parse((const char *)text.at, (gssize)text.left, NULL) : NULL;
    g_autoptr(ScuDocument) document = painting_with(effects);
    if (document)
        g_bytes_unref(made_up_file(&scu_psd_format, document, 8));
}

static char *sample_list(int index)
{
    return g_strdelimit(g_strdup_printf("[%s]", sample_effects[index]), "'", '"');
}

static void add_json_seeds(GPtrArray *seeds)
{
    for (int i = 0; sample_effects[i]; i++) {
        g_autofree char *text = sample_list(i);
        g_ptr_array_add(seeds, g_bytes_new(text, strlen(text)));
    }
}

FUZZ_TARGET(effects, read_json, add_json_seeds)

static void read_psd(GBytes *input)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(ScuDocument) document =
        scu_psd_format.recognize(input)
            ? scu_format_decode(&(ScuImport){input, "File", .notes = notes}, NULL)
            : NULL;
    if (!document)
        return;
    draw(document);
    if (scu_rect_area(scu_document_rect(document)) <= SCU_TILE_AREA)
        g_bytes_unref(made_up_file(&scu_psd_format, document, 8));
}

static void add_psd_seeds(GPtrArray *seeds)
{
    for (int i = 0; sample_effects[i]; i++) {
        g_autofree char *text = sample_list(i);
        g_autoptr(json_object) effects = scu_json_parse(text, -1, NULL);
        g_autoptr(ScuDocument) document = painting_with(effects);
        g_ptr_array_add(seeds, made_up_file(&scu_psd_format, document, 8));
    }
    g_autoptr(ScuDocument) placed = made_up_smart_object("contents");
    g_ptr_array_add(seeds, made_up_file(&scu_psd_format, placed, 8));
}

FUZZ_TARGET(psd_effects, read_psd, add_psd_seeds)
