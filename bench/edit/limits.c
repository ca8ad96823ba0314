/* The time and the peak memory of the tools on extreme input, under a budget of 256 MB.
 *
 *     bench-limits [WORDS]
 *
 * It runs the cases whose names hold those words, each in a process of its own. */
#include "support/measure.h"

#include <scumble/store.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum { ELLIPSE, DISC, GRADIENT } Subject;

typedef struct {
    const char *name;
    int side;
    Subject subject;
    const char *command; /* NULL for the lasso */
} Case;

static const Case cases[] = {
    {"Feather by 50", 65536, ELLIPSE, "'select.feather','radius':50"},
    {"Feather by 2000", 65536, ELLIPSE, "'select.feather','radius':2000"},
    {"Grow by 200", 65536, ELLIPSE, "'select.grow','radius':200"},
    {"Shrink by 200", 65536, ELLIPSE, "'select.shrink','radius':200"},
    {"Blur, sigma 20", 65536, DISC, "'adjust.blur','sigma':20"},
    {"Motion blur, 100 px", 65536, DISC, "'adjust.motion_blur','length':100,'angle':30"},
    {"Liquify, 27,000 px at radius 2000", 65536, DISC,
     "'liquify','strokes':[{'tool':'push','radius':2000,'points':[[3000,32000],[30000,32000]]}]"},
    {"Wild perspective", 100, GRADIENT,
     "'transform.corners','corners':[257,63.5,63.5,64,-65536,0,243,0]"},
    {"Perspective to a sliver", 4000, GRADIENT,
     "'transform.corners','corners':[0,0,30000,30010,60000,60000,30010,30000]"},
    {"Warp that extrapolates", 100, GRADIENT,
     "'transform.warp','columns':2,'rows':2,'rect':[0,0,2,2],'points':[[0,0],[30,4],[5,30],[32,36]"
     "]"},
    {"Lasso of 20,000 random points", 4000, ELLIPSE, NULL},
};

static char *random_lasso(int side)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    GString *command = g_string_new("'select.lasso','points':[[0,0]");
    for (int i = 1; i < 20000; i++) {
        int x = g_rand_int_range(random, 0, side);
        g_string_append_printf(command, ",[%d,%d]", x, g_rand_int_range(random, 0, side));
    }
    return g_string_free(g_string_append_c(command, ']'), false);
}

static void run(const Case *work)
{
    scu_set_memory_budget(256 << 20);
    g_autoptr(ScuSession) session = scu_session_new();
    int side = work->side;
    bench_run(session, "{'op':'new','width':%d,'height':%d}", side, side);
    if (work->subject == GRADIENT)
        bench_run(session,
                  "{'op':'fill.gradient','from':[0,0],'to':[%d,%d],'stops':[[0,'#ff0000'],[1,'#"
                  "0000ff']]}",
                  side, side);
    else
        bench_run(session, "{'op':'select.ellipse','rect':[%d,%d,%d,%d]}", side / 12, side / 12,
                  side * 5 / 6, side * 5 / 6);
    if (work->subject == DISC) {
        bench_run(session, "{'op':'layer.fill','color':'#ff0000'}");
        bench_run(session, "{'op':'select.none'}");
    }
    g_autofree char *command = work->command ? g_strdup(work->command) : random_lasso(side);
    double time = bench_run(session, "{'op':%s}", command);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("| %s, on %d² | %.0f | %ld |\n", work->name, side, time, usage.ru_maxrss / 1024);
}

int main(int argc, char **argv)
{
    puts("| Work | ms | Peak MB |\n|---|---:|---:|");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        if (argc > 1 && !strstr(cases[i].name, argv[1]))
            continue;
        fflush(stdout);
        pid_t child = fork();
        if (child == 0) {
            run(&cases[i]);
            return 0;
        }
        int status;
        if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0)
            return 1;
    }
    return 0;
}
