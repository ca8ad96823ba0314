/* What the Layers and Colours panels cost the window's thread, with as many layers as there can be.
 * The figures are processor time, and take in drawing the window. */
#include "app/window.h"
#include "interact/layer-rows.h"
#include "support/measure.h"

#include <stdio.h>
#include <time.h>

enum { RUNS = 21 };

static double thread_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static void report(Rig *rig, const char *title, void (*work)(Rig *rig, int run))
{
    double times[RUNS];
    for (int run = 0; run < RUNS; run++) {
        double start = thread_ms();
        work(rig, run);
        rig_settle(rig);
        times[run] = thread_ms() - start;
    }
    printf("| %s | %.1f ms |\n", title, bench_percentile(times, RUNS, 0.5));
}

static void dab(Rig *rig, int run)
{
    RIG_DRAG(rig, {100, 20 + 15 * run});
}

static void scroll(Rig *rig, int run)
{
    GtkWidget *list = rig_find_type(rig_toplevel(rig), "StudioLayerList");
    GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(list));
    gtk_adjustment_set_value(adjustment, gtk_adjustment_get_upper(adjustment) * run / RUNS);
}

static void choose_all(Rig *rig, int run)
{
    const ScuLayer *root = scu_document_root(scu_editor_document(rig->editor));
    rig_set(rig, "layers", "click", "{'id': %u, 'held': %d}",
            scu_layer_id(scu_layer_child(root, run)), SCU_HELD_SHIFT);
}

int main(void)
{
    bench_enter_scratch_folder();
    g_autofree char *here = g_get_current_dir();
    g_setenv("XDG_CONFIG_HOME", here, TRUE);
    g_autoptr(Rig) rig = rig_window_with_painting();
    for (int i = 1; i < SCU_MAX_LAYERS >> 8; i++)
        rig_run(rig, "{'op': 'layer.add'}");
    double_layers(rig, 8);
    printf("| With %d layers | Median |\n|---|--:|\n",
           scu_layer_child_count(scu_document_root(scu_editor_document(rig->editor))));
    report(rig, "A dab, with no panel open", dab);
    rig_prefer(rig, "layers-pinned", "true");
    rig_prefer(rig, "color-pinned", "true");
    rig_activate(rig, "layers");
    rig_activate(rig, "colors");
    report(rig, "A dab, with Layers and Colours pinned", dab);
    report(rig, "A jump to other rows", scroll);
    report(rig, "A Shift-click that chooses them all", choose_all);
    return 0;
}
