/* The soak's commands. Their arguments come from the command table, but random ones would seldom
 * meet a line or name a brush, so such commands mostly follow a pattern. */
#include "soak.h"

#include "command/table.h"
#include "store/chance.h"
#include "tile/difference.h"

#include <glib/gstdio.h>

typedef struct {
    const char *op;
    const char *arguments;   /* see chance_from_pattern() */
    const char *first[3];    /* commands that it needs before it */
    const char *unless_kind; /* which a layer of that kind, to act on, makes needless */
} Pattern;

#define PATH "[[X,X],[X,X],[X,X]]"
#define SAMPLES "'points':[[0,X,X,U],[0.2,X,X,1],[0.4,X,X,U]]"
#define STOPS "'stops':[[0,[U,U,U,1]],[1,[U,U,U,U]]]"
#define ON_LINES {"{'op':'layer.add','kind':'lines'}", "{'op':'stroke'," SAMPLES "}"}, "lines"
#define ON_SHAPES {"{'op':'shape.add','kind':'ellipse','rect':[X,X,90,60]}"}, "shapes"
#define ON_TEXT {"{'op':'text','text':'two pears','x':X,'y':X,'new_layer':true}"}, "text"
#define WASH "{'op':'stroke','brush':'watercolor/wash','color':[U,U,U,1]," SAMPLES "}"
#define ADD_MASK "{'op':'mask.add'}"
#define SELECT "{'op':'select.ellipse','rect':[X,X,90,120]}"
#define SAVE_SELECTION "{'op':'select.save','name':'kept'}"
#define SAVE_BRUSH "{'op':'brush.save','name':'mine/a','from':'paint/oil-round'}"
#define REMOVE_BRUSH(name) "{'op':'brush.remove','name':'" name "'}"
#define FONT_FILE "/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf"
#define FONT "'path':'" FONT_FILE "'"

static const Pattern patterns[] = {
    {"stroke", SAMPLES, ON_LINES},
    {"stroke", "'brush':'watercolor/wash','color':[U,U,U,1]," SAMPLES},
    {"stroke", "'brush':'paint/oil-round','color':[U,U,U,1]," SAMPLES},
    {"paint.wait", "'seconds':U", {WASH}},
    {"paint.dry", "", {WASH}},
    {"line.list", "'points':true", ON_LINES},
    {"line.erase", "'through':" PATH ",'reach':80", ON_LINES},
    {"line.move", "'by':[9,-30]", ON_LINES},
    {"line.pinch", "'x':X,'y':X,'reach':300,'by':[20,9]", ON_LINES},
    {"line.redraw", "'points':" PATH ",'reach':300", ON_LINES},
    {"line.thicken", "'factor':0.8", ON_LINES},
    {"line.smooth", "'length':30", ON_LINES},
    {"line.join", "'gap':200", ON_LINES},
    {"line.set", "'color':[U,U,U,1]", ON_LINES},
    {"text", "'text':'one leaf\\n墨 שלום','x':X,'y':X,'new_layer':true,"
             "'runs':[{'start':1,'end':4,'bold':true}]"},
    {"text.set", "'text':'two pears, U','color':[U,U,U,1]", ON_TEXT},
    {"shape.add", "'kind':'rectangle','rect':[X,X,120,70],'fill':[U,U,U,U],'radius':9"},
    {"shape.add", "'kind':'curve','points':" PATH},
    {"shape.set", "'fill':[U,U,U,1],'move':[7,-4]", ON_SHAPES},
    {"shape.delete", "", ON_SHAPES},
    {"shape.outline_selection", "", {SELECT}},
    {"layer.rasterize", "", ON_SHAPES},
    {"balloon.add", "'at':[X,X],'text':'turn left','tails':[[X,X]]"},
    {"panel.add", "'rect':[X,X,150,100]"},
    {"panel.cut", "'from':[0,X],'to':[400,X]"},
    {"panel.move_edge", "'near':[40,90],'by':[9,9]", {"{'op':'panel.add','rect':[40,40,99,99]}"}},
    {"layer.add", "'adjustment':{'kind':'curves','all':[[0,U],[1,U]]}"},
    {"layer.add", "'adjustment':{'kind':'gradient_map','amount':U," STOPS "}"},
    {"layer.add", "'adjustment':{'kind':'gradient','from':[X,X],'to':[X,X]," STOPS "}"},
    {"layer.set", "'effects':[{'kind':'outline','size':5},{'kind':'drop_shadow','distance':9}]"},
    {"layer.set", "'effects':[{'kind':'screentone','density':U}]"},
    {"layer.set", "'blending':{'channels':'rg','knockout':true},'fill_opacity':U"},
    {"layer.select", "'layer':L"},
    {"layer.move", "'above':L"},
    {"layer.ungroup", "", {"{'op':'layer.group'}"}, "group"},
    {"layer.import", "'path':'picture.png'"},
    {"mask.delete", "", {ADD_MASK}},
    {"mask.invert", "", {ADD_MASK}},
    {"mask.apply", "", {ADD_MASK}},
    {"select.load", "'name':'kept'", {SELECT, SAVE_SELECTION}},
    {"select.forget", "'name':'kept'", {SELECT, SAVE_SELECTION}},
    {"fill.flats", "'scribbles':[{'color':[U,U,U,1],'points':" PATH "}]"},
    {"adjust.levels", "'all':[0.1,0.9,1.3,0,U]"},
    {"adjust.pattern", "'path':'picture.png'"},
    {"adjust.color_lookup", "'table':{'side':2,'values':'AAAAAAAA//8AAAAAAAD//wAA/////wAAAAAAAP////"
                            "8AAP//AAD/////////////'}"},
    {"paper.set", "'kind':'image','path':'picture.png'"},
    {"page.set", "'bleed':9,'safe':12"},
    {"press.set", "'profile':'uncoated'"},
    {"profile.assign", "'profile':'display-p3'"},
    {"profile.convert", "'profile':'srgb'"},
    {"animation.go", "'by':1"},
    {"check", "'path':'book/page.scumble'"},
    {"export", "'path':'a.psd','overwrite':true"},
    {"export", "'path':'a.ora','overwrite':true"},
    {"export", "'path':'a.scumble','history':true,'overwrite':true"},
    {"export.layers", "'path':'layers','overwrite':true"},
    {"export.timelapse", "'path':'a.mp4','seconds':0.3"},
    {"export.book", "'path':'a.cbz','files':['book/page.scumble']"},
    {"export.book", "'path':'a.pdf','book':'book'"},
    {"book.info", "'path':'book'"},
    {"book.set", "'path':'book','right_to_left':true"},
    {"book.add", "'path':'book'"},
    {"look.save", "'output':'look.png'"},
    {"palette.write", "'path':'colors.gpl','colors':[[U,U,U]]"},
    {"font.import", FONT},
    {"font.remove", "'family':'DejaVu Serif'", {"{'op':'font.import'," FONT "}"}},
    {"brush.list", "'path':'pack.scumblebrush'"},
    {"brush.save", "'name':'mine/a','from':'pencil/HB','tip':'picture.png'"},
    {"brush.remove", "'name':'mine/a'", {SAVE_BRUSH}},
    {"brush.rename", "'name':'mine/a','to':'mine/b'", {SAVE_BRUSH, REMOVE_BRUSH("mine/b")}},
    {"brush.duplicate", "'name':'mine/a'", {SAVE_BRUSH, REMOVE_BRUSH("mine/A 2")}},
    {"brush.favorite", "'name':'pencil/HB'"},
    {"brush.remove_set", "'name':'spare'", {"{'op':'brush.add_set','name':'spare'}"}},
    {"brush.import", "'path':'pack.scumblebrush','set':'mine'", {REMOVE_BRUSH("mine/HB")}},
    {"brush.export", "'path':'a.scumblebrush','set':'pencil'"},
    {"brush.sheet", "'path':'sheet.png','brushes':['pencil/HB']"},
};

char *soak_hash(ScuSession *session)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) reply = scu_session_call_text(session, "{'op':'hash'}", NULL, &error);
    g_assert_no_error(error);
    return g_strdup(json_object_get_string(json_object_object_get(reply, "hash")));
}

static const char *name_of(json_object *command)
{
    return json_object_get_string(json_object_object_get(command, "op"));
}

static const ScuDocument *document_of(const Soak *soak)
{
    return scu_painting_document(scu_session_painting(soak->session));
}

/* A file gives back only valid paint, so any other would change there. */
static void assert_valid_paint(const ScuDocument *document, const ScuDocument *before)
{
    g_autoptr(GPtrArray) layers = scu_layer_descendants(document->root);
    for (guint i = 0; i < layers->len * SCU_PLANE_COUNT; i++) {
        const ScuLayer *layer = layers->pdata[i / SCU_PLANE_COUNT];
        const ScuLayer *old = scu_document_find(before, layer->id);
        int plane = (int)(i % SCU_PLANE_COUNT);
        g_autoptr(ScuTileMap) changed =
            scu_tile_map_without(layer->planes[plane], old ? old->planes[plane] : NULL);
        g_autoptr(GArray) entries = scu_tile_map_list(changed, SCU_ALL_TILES);
        for (guint j = 0; j < entries->len; j++) {
            ScuTile *tile = g_array_index(entries, ScuTileEntry, j).tile;
            const ScuPixels *pixels = scu_tile_pin(tile, NULL);
            if (!pixels || !scu_pixels_are_valid(pixels))
                g_error("Plane %d of layer %u has paint that is not valid", plane, layer->id);
            scu_tile_unpin(tile);
        }
    }
}

static json_object *call(Soak *soak, json_object *command, GError **error)
{
    soak_log(soak, "%s", scu_json_text(command));
    soak->commands++;
    json_object *reply = scu_session_call(soak->session, command, NULL, error);
    if (!reply)
        return NULL;
    g_hash_table_add(soak->carried_out, g_strdup(name_of(command)));
    /* A hash reads all the paint, and a painting that was just opened is to have read none. */
    if (!g_str_equal(name_of(command), "open")) {
        g_free(soak->hash);
        soak->hash = soak_hash(soak->session);
        g_hash_table_add(soak->true_hashes, g_strdup(soak->hash));
    }
    return reply;
}

void soak_run(Soak *soak, const char *text)
{
    g_autoptr(json_object) command = json_tokener_parse(text);
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) reply = call(soak, command, &error);
    g_assert_no_error(error);
}

/* One that is refused must have changed nothing. */
static void attempt(Soak *soak, json_object *command)
{
    g_autoptr(ScuDocument) before = scu_document_ref(document_of(soak));
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) reply = call(soak, command, &error);
    g_assert_true(reply ? !error : error && document_of(soak) == before);
    assert_valid_paint(document_of(soak), before);
    soak->refused += !reply;
    if (error)
        soak_log(soak, "# %s", error->message);
}

static void attempt_pattern(Soak *soak, const char *pattern)
{
    g_autoptr(json_object) command =
        chance_from_pattern(soak->session, soak->rand, pattern, SOAK_SIDE);
    g_assert_nonnull(command);
    attempt(soak, command);
}

static bool select_layer_of_kind(Soak *soak, const char *kind)
{
    g_autoptr(GPtrArray) layers = scu_layer_descendants(document_of(soak)->root);
    for (guint i = 0; kind && i < layers->len; i++) {
        const ScuLayer *layer = layers->pdata[i];
        if (g_str_equal(scu_layer_kind_names[layer->kind], kind) && g_rand_boolean(soak->rand)) {
            g_autofree char *select =
                g_strdup_printf("{'op':'layer.select','layer':%u}", layer->id);
            attempt_pattern(soak, select);
            return true;
        }
    }
    return false;
}

/* False if the command has none. */
static bool follow_pattern(Soak *soak, const char *op)
{
    const Pattern *chosen = NULL;
    for (int i = 0, matches = 0; i < (int)G_N_ELEMENTS(patterns); i++) {
        if (g_str_equal(patterns[i].op, op) && g_rand_int_range(soak->rand, 0, ++matches) == 0)
            chosen = &patterns[i];
    }
    if (!chosen)
        return false;
    bool is_ready = select_layer_of_kind(soak, chosen->unless_kind);
    for (const char *const *first = chosen->first; !is_ready && *first; first++)
        attempt_pattern(soak, *first);
    g_autofree char *command =
        g_strdup_printf("{'op':'%s'%s%s}", op, *chosen->arguments ? "," : "", chosen->arguments);
    attempt_pattern(soak, command);
    return true;
}

/* As in a tool that is opened and then cancelled, whose work autosave keeps meanwhile. */
static void preview(Soak *soak, json_object *command)
{
    soak_log(soak, "# preview %s", scu_json_text(command));
    scu_session_preview(soak->session, command, NULL, NULL, NULL);
    g_usleep(g_rand_int_range(soak->rand, 0, 50) * G_TIME_SPAN_MILLISECOND);
    scu_session_end_preview(soak->session);
}

static json_object *any_command(Soak *soak)
{
    return chance_command(soak->session, soak->rand, CHANCE_EVERYTHING, SOAK_SIDE);
}

static void run_in_some_way(Soak *soak, json_object *command)
{
    const char *op = name_of(command);
    /* Most commands on the layer that they name are chance's own, to keep the painting small. */
    bool is_aimed = json_object_object_get(command, "layer");
    double pattern_share = g_str_equal(op, "stroke") ? 0.2 : is_aimed ? 0.3 : 0.8;
    if (g_rand_double(soak->rand) < pattern_share && follow_pattern(soak, op))
        return;
    if (scu_command_find(op, NULL)->kind == SCU_COMMAND_EDIT && g_rand_double(soak->rand) < 0.03)
        preview(soak, command);
    else
        attempt(soak, command);
}

void soak_run_any(Soak *soak)
{
    g_autoptr(json_object) command = any_command(soak);
    run_in_some_way(soak, command);
}

static void run_until_carried_out(Soak *soak, const char *op)
{
    enum { MOST_DRAWS = 60000, DRAWS_BETWEEN_CHANGES = 200 };
    for (int draws = 0; !g_hash_table_contains(soak->carried_out, op); draws++) {
        if (draws == MOST_DRAWS)
            g_error("\"%s\" was never carried out. Give it a pattern in %s", op, __FILE__);
        g_autoptr(json_object) command = any_command(soak);
        bool is_wanted = g_str_equal(name_of(command), op);
        /* The painting must change now and then, as it may be what has the command refused. */
        if (is_wanted || draws % DRAWS_BETWEEN_CHANGES == DRAWS_BETWEEN_CHANGES - 1)
            run_in_some_way(soak, command);
    }
}

/* NULL if this machine has all that the command needs. */
static const char *reason_to_leave_out(const char *op)
{
    g_autofree char *ffmpeg = g_find_program_in_path("ffmpeg");
    if (g_str_equal(op, "export.timelapse") && !ffmpeg)
        return "ffmpeg is not installed";
    if (g_str_equal(op, "font.import") || g_str_equal(op, "font.remove"))
        return g_file_test(FONT_FILE, G_FILE_TEST_EXISTS) ? NULL : "there is no " FONT_FILE;
    return NULL;
}

void soak_run_the_rest(Soak *soak)
{
    g_autoptr(json_object) commands = scu_commands_describe();
    for (size_t i = 0; i < json_object_array_length(commands); i++) {
        json_object *name = json_object_object_get(json_object_array_get_idx(commands, i), "name");
        const char *op = json_object_get_string(name), *reason = reason_to_leave_out(op);
        if (reason)
            g_printerr("`%s` is left out, as %s.\n", op, reason);
        else
            run_until_carried_out(soak, op);
    }
}

void soak_reset_inputs(Soak *soak)
{
    g_autoptr(ScuSession) maker = scu_session_new();
    g_assert_true(g_spawn_command_line_sync("rm -rf book", NULL, NULL, NULL, NULL));
    g_assert_no_errno(g_mkdir("book", 0700));
    soak_log(soak, "# new inputs");
    bench_run(maker, "{'op':'new','width':96,'height':64}");
    bench_run(maker, "{'op':'stroke','radius':9,'points':[[0,9,9,0.3],[0.2,80,50,1]]}");
    bench_run(maker, "{'op':'export','path':'picture.png','overwrite':true}");
    bench_run(maker, "{'op':'export','path':'book/page.scumble'}");
    bench_run(maker, "{'op':'brush.export','path':'pack.scumblebrush','brushes':['pencil/HB'],"
                     "'overwrite':true}");
}
