/* Saving and opening a dense 16-bit painting beside Krita, which needs a display:
 *
 *     xvfb-run -a build/bench/bench-native [SIDE [LAYERS]]
 *
 * Krita can only be timed from outside. Its open is a conversion from .kra to an uncompressed
 * picture, as ours is one to a PNG. Its save is what a conversion to .kra takes beyond that. */
#include "formats/layered/beside-krita.h"

#include <stdio.h>
#include <unistd.h>

int main(int count, char **arguments)
{
    g_autoptr(Arena) arena = arena_new("The native file", 16, count, arguments);
    arena_krita(arena, "dense.psd", "dense.kra");
    double krita_open = arena_krita(arena, "dense.kra", "krita.ppm");
    double krita_save = arena_krita(arena, "dense.kra", "again.kra") - krita_open;

    g_assert_no_errno(chdir(arena->folder));
    g_autoptr(ScuSession) session = scu_session_new();
    bench_run(session, "{'op':'open','path':'dense.psd'}");
    sync();
    double save = bench_run(session, "{'op':'save','path':'dense.scumble'}");
    bench_run(session, "{'op':'new','width':1,'height':1}");

    g_autofree char *ours =
        g_strdup_printf("First save, synced (%.0f MB)", arena_size(arena, "dense.scumble"));
    g_autofree char *theirs = g_strdup_printf("Krita (%.0f MB)", arena_size(arena, "again.kra"));
    bench_row(ours, save, theirs, krita_save);
    bench_row("Open to first picture, whole process",
              arena_scumble(arena, "look", "dense.scumble", "look.png"), "Krita", krita_open);
    printf("\nKrita's start-up, left out of its times: %.0f ms\n", arena->krita_start_ms);
    return 0;
}
