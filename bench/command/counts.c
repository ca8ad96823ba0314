/* Commands on a page that holds some number of one kind of thing, and then ten times as many. */
#include "document/painting.h"
#include "sweep.h"
#include "trial.h"

#include <glib/gstdio.h>
#include <stdio.h>

enum { SIDE = 4096, GROWTH = 10 };

typedef enum { ON_ONE, ON_ALL } Reach;

typedef struct {
    Reach reach;
    const char *command; /* in which @1 is the number of things */
    const char *setup[3];
} Trial;

typedef struct {
    const char *name;
    int few;
    void (*add)(ScuSession *session, int index, int few);
    const Trial *trials;
} Thing;

/* The things stand in a grid of the larger number, so that ten times as many are no more crowded.
 */
static ScuRect cell_of(int index, int few)
{
    int columns = (int)ceil(sqrt(few * GROWTH)), pitch = SIDE / columns;
    return (ScuRect){index % columns * pitch + 2, index / columns * pitch + 2, pitch - 4,
                     pitch - 4};
}

static void add_stroke(ScuSession *session, ScuRect cell, const char *brush, double radius)
{
    bench_run(session,
              "{'op':'stroke','brush':'%s','radius':%f,'points':[[0,%d,%d,1],[0.1,%d,%d,1]]}",
              brush, radius, cell.x, cell.y + cell.height / 2, cell.x + cell.width,
              cell.y + cell.height / 2);
}

static void add_layer(ScuSession *session, int index, int few)
{
    bench_run(session, "{'op':'layer.add'}");
    add_stroke(session, cell_of(index, few), "ink/technical-pen", 2);
}

static void add_frame(ScuSession *session, int index, int few)
{
    bench_run(session,
              index ? "{'op':'animation.add_frame'}" : "{'op':'animation.set','enabled':true}");
    add_stroke(session, cell_of(index, few), "ink/technical-pen", 2);
}

static void add_line(ScuSession *session, int index, int few)
{
    if (index == 0)
        bench_run(session, "{'op':'layer.add','kind':'lines'}");
    add_stroke(session, cell_of(index, few), "ink/technical-pen", 2);
}

static void add_in_cell(ScuSession *session, const char *start, ScuRect cell)
{
    bench_run(session, "{'op':%s,'rect':[%d,%d,%d,%d]}", start, cell.x, cell.y, cell.width,
              cell.height);
}

static void add_shape(ScuSession *session, int index, int few)
{
    add_in_cell(session, index % 4 ? "'shape.add'" : "'shape.add','kind':'ellipse'",
                cell_of(index, few));
}

static void add_panel(ScuSession *session, int index, int few)
{
    add_in_cell(session, "'panel.add'", cell_of(index, few));
}

static void add_balloon(ScuSession *session, int index, int few)
{
    add_in_cell(session, "'balloon.add','text':'Two pears'", cell_of(index, few));
}

static void add_effects(ScuSession *session, int index, int few)
{
    add_layer(session, index, few);
    bench_run(session, "{'op':'layer.set','effects':[{'kind':'drop_shadow'},{'kind':'outline'}]}");
}

static void add_wash(ScuSession *session, int index, int few)
{
    add_stroke(session, cell_of(index, few), "watercolor/wash", 40);
}

/* The text is set whole, when the count reaches either number. */
static void add_run(ScuSession *session, int index, int few)
{
    int count = index + 1;
    if (count != few && count != few * GROWTH)
        return;
    g_autoptr(GString) words = g_string_new(NULL), runs = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_string_append(words, "pear ");
        g_string_append_printf(runs, "%s{'start':%d,'end':%d,'size':%d,'color':'#%06x'}",
                               i ? "," : "", 5 * i, 5 * i + 4, 20 + i % 5, i * 997 % 0xffffff);
    }
    bench_run(session, "{'op':%s,'text':'%s','runs':[%s],'x':0,'y':0,'width':%d,'size':20}",
              count == few ? "'text','new_layer':true" : "'text.set'", words->str, runs->str, SIDE);
}

static void add_page(ScuSession *session, int index, G_GNUC_UNUSED int few)
{
    if (index > 0) {
        bench_run(session, "{'op':'book.add','path':'.'}");
        return;
    }
    bench_run(session, "{'op':'new','width':400,'height':600}");
    bench_run(session, "{'op':'export','path':'first.scumble'}");
}

/* History belongs to a file, which each trial opens. */
static void add_step(ScuSession *session, int index, int few)
{
    add_stroke(session, cell_of(index, few), "ink/technical-pen", 2);
    if (index + 1 == few || index + 1 == few * GROWTH)
        bench_run(session, "{'op':'save','path':'%d-steps.scumble'}", index + 1);
}

#define TRIALS(...) ((const Trial[]){__VA_ARGS__, {0}})
#define SAVE "{'op':'save','path':'$.scumble'}"
#define OPEN_STEPS "{'op':'open','path':'@1-steps.scumble'}"
#define STROKE "{'op':'stroke','points':[[0,40,40,1],[0.1,90,60,1]]}"
#define GROUP_ALL "{'op':'layer.group','layers':[*]}"
/* clang-format off */
#define ON_WHOLE_PAINTING \
    {ON_ALL, "{'op':'info'}"}, {ON_ALL, "{'op':'hash'}"}, {ON_ALL, SAVE}, \
    {ON_ALL, "{'op':'open','path':'$.scumble'}", {SAVE}}, \
    {ON_ALL, "{'op':'export','path':'$.psd'}"}, {ON_ALL, "{'op':'render','full':true}"}, \
    {ON_ALL, "{'op':'canvas.flip'}"}, {ON_ALL, "{'op':'canvas.resample','width':3000}"}, \
    {ON_ALL, "{'op':'layer.flatten'}"}
/* clang-format on */

static const Thing things[] = {
    {"layers", 900, add_layer,
     TRIALS({ON_ONE, "{'op':'layer.add'}"}, {ON_ONE, "{'op':'layer.set','opacity':0.5}"},
            {ON_ONE, STROKE}, {ON_ONE, "{'op':'undo'}", {"{'op':'layer.delete'}"}},
            {ON_ONE, "{'op':'layer.move','below':'Layer 1'}"},
            {ON_ONE, "{'op':'layer.merge_down'}"},
            {ON_ALL, "{'op':'layer.set','layers':[*],'opacity':0.5}"}, {ON_ALL, GROUP_ALL},
            {ON_ALL, "{'op':'layer.ungroup'}", {GROUP_ALL}},
            {ON_ALL, "{'op':'layer.merge','layers':[*]}"},
            {ON_ALL, "{'op':'layer.delete','layers':[*]}"},
            {ON_ALL, "{'op':'redo'}", {GROUP_ALL, "{'op':'undo'}"}}, {ON_ALL, "{'op':'describe'}"},
            {ON_ALL, "{'op':'profile.convert','profile':'display-p3'}"}, ON_WHOLE_PAINTING)},
    {"frames", 100, add_frame,
     TRIALS({ON_ONE, "{'op':'animation.add_frame'}"}, {ON_ONE, "{'op':'animation.go','by':-1}"},
            {ON_ALL, "{'op':'animation.info'}"}, ON_WHOLE_PAINTING)},
    {"lines", 1000, add_line,
     TRIALS({ON_ONE, STROKE}, {ON_ONE, "{'op':'line.erase','x':20,'y':20,'reach':99}"},
            {ON_ONE, "{'op':'line.pinch','x':20,'y':20,'reach':99,'by':[9,9]}"},
            {ON_ALL, "{'op':'line.list'}"}, {ON_ALL, "{'op':'line.move','by':[9,9]}"},
            {ON_ALL, "{'op':'line.smooth'}"}, {ON_ALL, "{'op':'line.join','gap':5}"},
            {ON_ALL, "{'op':'line.set','color':'#c02010'}"},
            {ON_ALL, "{'op':'line.erase','through':[[20,0],[20,4096]]}"},
            {ON_ALL, "{'op':'transform.by','rotate':5}"}, ON_WHOLE_PAINTING)},
    {"shapes", 200, add_shape,
     TRIALS({ON_ONE, "{'op':'shape.add','rect':[9,9,50,50]}"},
            {ON_ONE, "{'op':'shape.set','move':[9,9]}"}, {ON_ONE, "{'op':'shape.delete'}"},
            {ON_ALL, "{'op':'shape.outline_selection'}", {"{'op':'select.alpha'}"}},
            {ON_ALL, "{'op':'transform.by','rotate':5}"}, ON_WHOLE_PAINTING)},
    {"panels", 20, add_panel,
     TRIALS({ON_ONE, "{'op':'panel.add','rect':[9,9,50,50]}"}, {ON_ONE, STROKE},
            {ON_ONE, "{'op':'panel.cut','from':[0,100],'to':[200,110]}"},
            {ON_ALL, "{'op':'panel.move_edge','near':[270,100],'by':[9,0]}"},
            {ON_ONE, "{'op':'fill','x':100,'y':100,'color':'#ff0000'}"}, ON_WHOLE_PAINTING)},
    {"balloons", 30, add_balloon,
     TRIALS({ON_ONE, "{'op':'balloon.add','at':[99,99],'text':'One leaf'}"},
            {ON_ONE, "{'op':'shape.set','layer':'Balloons','move':[9,9]}"},
            {ON_ONE, "{'op':'text.set','layer':'Two pears','text':'One leaf'}"},
            ON_WHOLE_PAINTING)},
    {"text runs", 190, add_run,
     TRIALS({ON_ALL, "{'op':'text.set','range':[0,3],'bold':true}"},
            {ON_ALL, "{'op':'text.set','italic':true}"},
            {ON_ALL, "{'op':'transform.by','rotate':5}"}, ON_WHOLE_PAINTING)},
    {"layers with effects", 50, add_effects,
     TRIALS({ON_ONE, STROKE},
            {ON_ALL, "{'op':'layer.set','layers':[*],'effects':[{'kind':'bevel'}]}"},
            ON_WHOLE_PAINTING)},
    /* All wet paint flows for as long as a stroke takes. */
    {"wet washes", 10, add_wash,
     TRIALS({ON_ALL, STROKE}, {ON_ALL, "{'op':'paint.wait','seconds':0.5}"},
            {ON_ALL, "{'op':'paint.dry'}"}, ON_WHOLE_PAINTING)},
    {"pages", 20, add_page,
     TRIALS({ON_ALL, "{'op':'book.info','path':'.'}"},
            {ON_ALL, "{'op':'book.set','path':'.','right_to_left':true}"},
            {ON_ALL, "{'op':'export.book','path':'$.pdf','book':'.'}"},
            {ON_ALL, "{'op':'export.book','path':'$.cbz','book':'.'}"},
            {ON_ALL, "{'op':'book.add','path':'.'}"})},
    {"undo steps", 500, add_step,
     TRIALS({ON_ONE, OPEN_STEPS}, {ON_ONE, STROKE, {OPEN_STEPS}},
            {ON_ONE, "{'op':'undo'}", {OPEN_STEPS}},
            {ON_ALL, "{'op':'undo','steps':@1}", {OPEN_STEPS}}, {ON_ALL, SAVE, {OPEN_STEPS}},
            {ON_ALL, "{'op':'check','path':'@1-steps.scumble'}"})},
};

/* The Times of each trial, with NAN for those that are not chosen. */
static GArray *run_trials(const Thing *thing, ScuSession *session, int count, const char *pattern)
{
    GArray *all = g_array_new(false, false, sizeof(Times));
    const ScuDocument *document = scu_painting_document(scu_session_painting(session));
    for (const Trial *trial = thing->trials; trial->command; trial++) {
        g_autofree char *name = trial_name(trial->command);
        Times times = trial_is_chosen(pattern, name)
                          ? trial_run(document, trial->setup, trial->command, count)
                          : (Times){NAN, NAN};
        g_array_append_val(all, times);
    }
    return all;
}

static void sweep_thing(const Thing *thing, const Options *options)
{
    g_autofree char *folder = g_canonicalize_filename(thing->name, g_get_user_data_dir());
    g_assert_no_errno(g_mkdir(folder, 0700));
    g_assert_no_errno(g_chdir(folder));
    g_autoptr(ScuSession) session = scu_session_new();
    bench_run(session, "{'op':'new','width':%d,'height':%d}", SIDE, SIDE);
    int few = MAX((int)(thing->few * options->count_scale), 2), many = few * GROWTH;
    for (int i = 0; i < few; i++)
        thing->add(session, i, few);
    g_autoptr(GArray) with_few = run_trials(thing, session, few, options->pattern);
    for (int i = few; i < many; i++)
        thing->add(session, i, few);
    g_autoptr(GArray) with_many = run_trials(thing, session, many, options->pattern);

    for (guint i = 0; i < with_few->len; i++) {
        Times before = g_array_index(with_few, Times, i),
              after = g_array_index(with_many, Times, i);
        bool is_on_all = thing->trials[i].reach == ON_ALL;
        g_autofree char *name = trial_name(thing->trials[i].command);
        g_autofree char *label =
            g_strdup_printf("`%s` %s %d %s", name, is_on_all ? "of" : "among", many, thing->name);
        double growth = trial_ratio(after.library, before.library) / (is_on_all ? GROWTH : 1);
        rank(BY_COUNT, label, before.library, after.library, growth);
        if (options->prints_all && !isnan(growth))
            printf("| %s | %.2f | %.2f | %.1f× | %.1f | %.1f |\n", label, before.library,
                   after.library, growth, before.frame, after.frame);
    }
}

void sweep_counts(const Options *options)
{
    if (options->prints_all)
        puts(
            "\n| Command | With a tenth, ms | With all | Growth over its work | Next frame, with a "
            "tenth | With all |\n|---|--:|--:|--:|--:|--:|");
    for (size_t i = 0; i < G_N_ELEMENTS(things); i++) {
        if (trial_is_chosen(options->things, things[i].name))
            sweep_thing(&things[i], options);
    }
}
