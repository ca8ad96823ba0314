/* Our files as Krita shows them. A chart has a square for each blend mode and each feature. */
#include "formats/layered/checks.h"
#include "formats/oracle.h"

enum { SIDE = 32 };

typedef enum {
    MASK = SCU_BLEND_FORMULA_COUNT,
    GROUP,
    GROUP_OPACITY,
    PASS_THROUGH,
    GROUP_MASK,
    HIDDEN,
    CLIPPING,
    CLIPPING_WITH_MODE,
    DISABLED_MASK,
    MASK_DENSITY,
    FILL_OPACITY,
    SQUARES,
} Square;

static const char *const feature_names[] = {
    "mask",          "group",        "group opacity", "pass-through",
    "group mask",    "hidden",       "clipping",      "clipping with a mode",
    "disabled mask", "mask density", "fill opacity"};

static ScuLayer *add(ScuLayer *group, ScuLayerKind kind, ScuRect rect, int seed)
{
    ScuLayer *layer = scu_layer_new(kind, "Layer");
    layer->pixels = kind == SCU_LAYER_PAINT ? picture_dense(rect, seed, false) : NULL;
    layer->props.opacity = 0.8;
    scu_layer_insert_child(group, -1, layer);
    return layer;
}

static void add_square(ScuLayer *root, Square square)
{
    ScuRect rect = {(int)square * SIDE, 0, SIDE, SIDE}, half = {rect.x, 0, SIDE, SIDE / 2};
    bool grouped = square >= GROUP && square <= GROUP_MASK;
    ScuLayer *parent = grouped ? add(root, SCU_LAYER_GROUP, rect, 0) : root;
    bool clipped = square == CLIPPING || square == CLIPPING_WITH_MODE;
    if (grouped || clipped)
        add(parent, SCU_LAYER_PAINT, half, 2);
    ScuLayer *layer = add(parent, SCU_LAYER_PAINT, rect, 3);
    layer->props.blend = square < MASK        ? (ScuBlend)square
                         : square == CLIPPING ? SCU_BLEND_NORMAL
                                              : SCU_BLEND_MULTIPLY;
    layer->props.clip = clipped;
    layer->props.visible = square != HIDDEN;
    layer->props.fill_opacity = square == FILL_OPACITY ? 0.4 : 1;
    if (grouped) {
        parent->props.blend = square == PASS_THROUGH ? SCU_BLEND_PASS_THROUGH : SCU_BLEND_NORMAL;
        parent->props.opacity = square == GROUP_OPACITY ? 0.6 : 1;
    }
    ScuLayer *masked = square == GROUP_MASK ? parent : layer;
    if (square == MASK || square == GROUP_MASK || square == DISABLED_MASK ||
        square == MASK_DENSITY) {
        masked->props.has_mask = true;
        masked->props.mask_enabled = square != DISABLED_MASK;
        masked->props.mask_density = square == MASK_DENSITY ? 0.4 : 1;
        masked->mask = picture_dense(half, 4, true);
    }
}

static ScuDocument *chart(void)
{
    ScuDocument *document = scu_document_new(SQUARES * SIDE, SIDE, NULL);
    document->canvas.background = (ScuColor){1, 1, 1, 1};
    add(document->root, SCU_LAYER_PAINT, scu_document_rect(document), 1);
    for (Square square = 0; square < SQUARES; square++)
        add_square(document->root, square);
    g_assert_true(scu_document_settle(document, NULL));
    return document;
}

/* The names of the squares in which over a tenth of the pixels differ by more than 3/255. */
static char *differences_in_krita(const char *name, int depth)
{
    g_autoptr(ScuDocument) document = chart();
    g_autofree char *path = test_path(name), *shown = test_path("shown.kra");
    export_document(document, path, (ScuExportOptions){depth});
    g_autofree char *home = test_path(".");
    static const char script[] = "env -i PATH=\"$PATH\" HOME=\"$2\" timeout 100 xvfb-run -a "
                                 "krita --export --export-filename \"$1\" \"$0\" 2>&1";
    g_free(run_program("sh", "-c", script, path, shown, home, NULL));
    g_autoptr(GBytes) saved = scu_file_read(shown, NULL);
    g_autoptr(ScuDocument) merged = read_import((ScuImport){saved, .merged = true}, NULL);
    g_autoptr(Bitmap) seen = bitmap_of_document(merged);
    g_autoptr(Bitmap) expected = bitmap_of_document(document);
    GString *names = g_string_new(NULL);
    for (Square square = 0; square < SQUARES; square++) {
        int count = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            int at = i / SIDE * seen->width + (int)square * SIDE + i % SIDE, worst = 0;
            for (int channel = 0; channel < SCU_CHANNELS; channel++)
                worst = MAX(worst, abs(seen->pixels[at][channel] - expected->pixels[at][channel]));
            count += worst > 3 * 257;
        }
        if (count > SIDE * SIDE / 10)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "",
                                   square < MASK ? scu_blend_names[square]
                                                 : feature_names[square - MASK]);
    }
    return g_string_free(names, FALSE);
}

SCU_TEST(krita_shows_the_same_picture)
{
    if (!g_test_slow()) {
        g_test_skip("It needs Krita and xvfb-run; run with -m slow");
        return;
    }
    for (int depth = 8; depth <= 16; depth += 8) {
        g_autofree char *in_psd = differences_in_krita("chart.psd", depth);
        g_autofree char *in_openraster = differences_in_krita("chart.ora", depth);
        /* Dissolve's noise is each program's own. Krita 5.1 ignores the rest in Photoshop's files
         * too. */
        g_assert_cmpstr(in_psd, ==,
                        "dissolve, group opacity, clipping, clipping with a mode, disabled mask, "
                        "mask density, fill opacity");
        g_assert_cmpstr(in_openraster, ==, "dissolve");
    }
}
