/* Saving and opening a dense 16-bit painting beside Krita, which needs a display:
 *
 *     xvfb-run -a build/bench/bench-native [--no-krita] [SIDE [LAYERS]]
 *
 * Krita can only be timed from outside. Its open is a conversion from .kra to an uncompressed
 * picture, and its save is what a conversion to .kra takes beyond that. Our conversion also reads
 * and composes every layer, and then compresses the picture too. */
#include "formats/layered/beside-krita.h"

#include <glib/gstdio.h>
#include <unistd.h>

/* The median of three. */
static double time_first_save(void)
{
    g_autoptr(ScuSession) session = scu_session_new();
    double times[3];
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        bench_run(session, "{'op':'open','path':'dense.psd'}");
        g_unlink("dense.scumble");
        sync();
        times[i] = bench_run(session, "{'op':'save','path':'dense.scumble'}");
        bench_run(session, "{'op':'new','width':1,'height':1}");
    }
    return bench_percentile(times, G_N_ELEMENTS(times), 0.5);
}

int main(int count, char **arguments)
{
    g_autoptr(Arena) arena = arena_new("The native file", 16, count, arguments);
    arena_krita(arena, "dense.psd", "dense.kra");
    double krita_open = arena_krita(arena, "dense.kra", "krita.ppm");
    double krita_save = arena_krita(arena, "dense.kra", "again.kra") - krita_open;

    g_assert_no_errno(chdir(arena->folder));
    double save = time_first_save();
    g_autofree char *label =
        g_strdup_printf("First save, synced (%.0f MB)", arena_size(arena, "dense.scumble"));
    arena_row(arena, label, save, "again.kra", krita_save);
    arena_disk_row(arena, "dense.scumble", save);
    arena_row(arena, "Open, compose every layer and write the full picture",
              arena_scumble(arena, "convert", "dense.scumble", "whole.png"), NULL, krita_open);
    arena_row(arena, "Open and show the stored preview, beside that same work of Krita's",
              arena_scumble(arena, "look", "dense.scumble", "look.png"), NULL, krita_open);
    return 0;
}
