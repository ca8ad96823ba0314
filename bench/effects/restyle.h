#pragma once

#include "support/measure.h"

/* Gives the active layer a shadow of 50 pixels and an outline of 10, and renders it. Tiles that
 * have been drawn are kept, so each call changes the colour of both. */
static inline void restyle_and_render(void *session)
{
    static int run;
    run++;
    bench_run(session,
              "{'op':'layer.set','effects':[{'kind':'drop_shadow','size':50,'color':'#0000%02x'},"
              "{'kind':'outline','size':10,'color':'#0000%02x'}]}",
              run, run);
    bench_run(session, "{'op':'render','full':true}");
}
