/* Saving, undo and opening of a dense 16-bit painting, within one process:
 *
 *     build/bench/bench-store [SIDE [LAYERS]]
 *
 * The peer of a save is the disk itself: as many bytes written to a plain file and synced. */
#include "support/measure.h"

#include "document/painting.h"

#include <glib/gstdio.h>
#include <scumble/store.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { STROKES = 21 };
static const double frame_ms = 1000.0 / 60;

static size_t file_size(const char *path)
{
    GStatBuf status;
    return g_stat(path, &status) == 0 ? (size_t)status.st_size : 0;
}

/* A third of the way across the canvas, each in a place of its own. */
static double stroke(ScuSession *session, int side, int number)
{
    int x = side * (number % 5) / 8;
    int y = side * (number + 1) / (3 * STROKES + 8);
    return bench_run(session,
                     "{'op':'stroke','radius':16,'color':'#a03020',"
                     "'points':[[0,%d,%d,0.6],[0.3,%d,%d,1],[0.6,%d,%d,0.4]]}",
                     x, y, x + side / 6, y + side / 12, x + side / 3, y);
}

static void wait_until_saved(ScuSession *session)
{
    while (scu_painting_save_state(scu_session_painting(session), NULL) == SCU_SAVE_PENDING)
        g_usleep(200);
}

static void time_saves(ScuSession *session, int side)
{
    double times[STROKES];
    size_t before = file_size("a.scumble");
    for (int i = 0; i < STROKES; i++) {
        stroke(session, side, i);
        times[i] = bench_run(session, "{'op':'save'}");
    }
    size_t growth = (file_size("a.scumble") - before) / STROKES;
    g_autofree char *label = g_strdup_printf("`save` after a stroke (%zu kB)", growth / 1000);
    bench_row(label, bench_percentile(times, STROKES, 0.5), "plain file",
              bench_plain_write_ms(".", growth));

    bench_run(session, "{'op':'save','autosave':true}");
    for (int i = 0; i < STROKES; i++) {
        g_usleep(150000);
        stroke(session, side, STROKES + i);
        double start = bench_now_ms();
        wait_until_saved(session);
        times[i] = bench_now_ms() - start;
    }
    bench_row("Autosave, from the end of a stroke until it is durable",
              bench_percentile(times, STROKES, 0.5), "plain file",
              bench_plain_write_ms(".", growth));
    bench_row("The same, at worst", bench_percentile(times, STROKES, 1), "a second", 1000);
}

/* Eight passes of liquify, previewed point by point. Gives the median time of a preview. */
static double drag(ScuSession *session, int side, bool is_kept)
{
    enum { PASSES = 8, POINTS = 100 };
    g_autoptr(json_object) command = json_tokener_parse("{'op':'liquify','strokes':[]}");
    json_object *strokes = json_object_object_get(command, "strokes");
    double times[PASSES * POINTS];
    for (int i = 0; i < PASSES * POINTS; i++) {
        int pass = i / POINTS;
        if (i % POINTS == 0)
            json_object_array_add(strokes,
                                  json_tokener_parse("{'tool':'push','radius':40,'points':[]}"));
        double point[] = {side / 4.0 + 2.5 * (i % POINTS), side / 4.0 + 30 * pass};
        json_object_array_add(
            json_object_object_get(json_object_array_get_idx(strokes, pass), "points"),
            scu_json_numbers(point, 2));
        GError *error = NULL;
        double start = bench_now_ms();
        (is_kept ? scu_session_preview : scu_session_preview_transient)(session, command, NULL,
                                                                        NULL, &error);
        times[i] = bench_now_ms() - start;
        bench_check(error);
    }
    return bench_percentile(times, G_N_ELEMENTS(times), 0.5);
}

static void time_previews(ScuSession *session, int side)
{
    double unsaved = drag(session, side, false);
    scu_session_end_preview(session);
    double kept = drag(session, side, true);
    double start = bench_now_ms();
    wait_until_saved(session);
    bench_row("Autosave, from a liquify's last move until it is durable", bench_now_ms() - start,
              "a second", 1000);
    bench_row("One move of that liquify", kept, "unsaved", unsaved);
    scu_session_end_preview(session);
}

static void time_undo(ScuSession *session, const char *label)
{
    double times[STROKES];
    for (int i = 0; i < STROKES; i++)
        times[i] = bench_run(session, "{'op':'undo'}") + bench_run(session, "{'op':'render'}");
    bench_row(label, bench_percentile(times, STROKES, 0.5), "a frame at 60 Hz", frame_ms);
}

int main(int count, char **arguments)
{
    int side = count > 1 ? atoi(arguments[1]) : 4096;
    int layers = count > 2 ? atoi(arguments[2]) : 16;
    g_autofree char *title = g_strdup_printf("The native file, %d layers of %d²", layers, side);
    bench_enter_scratch_folder();
    bench_heading(title);
    g_autoptr(ScuDocument) document = picture_document(side, side, layers, true);
    g_autoptr(ScuSession) session = scu_session_new_for(document);

    double first_save = bench_run(session, "{'op':'save','path':'a.scumble'}");
    size_t size = file_size("a.scumble");
    g_autofree char *label = g_strdup_printf("First save (%zu MB)", size / 1000000);
    bench_row(label, first_save, "plain file", bench_plain_write_ms(".", size));
    time_saves(session, side);
    time_previews(session, side);
    bench_run(session, "{'op':'render'}");
    time_undo(session, "Undo of a stroke, and showing it");

    bench_run(session, "{'op':'new','width':1,'height':1}");
    g_clear_pointer(&document, scu_document_unref);
    bench_row("`open`", bench_run(session, "{'op':'open','path':'a.scumble'}"), "a frame",
              frame_ms);
    bench_run(session, "{'op':'render'}");
    time_undo(session, "Undo of a stroke after opening, and showing it");
    return 0;
}
