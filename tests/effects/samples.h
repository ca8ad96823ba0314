/* Descriptions of effects, for tests and as a fuzzer's seeds. */
#pragma once

/* Red and half-clear blue, as the "pattern" of an effect, in JSON with 'single quotes'. */
#define STRIPES                                                                                    \
    "{'image':{'width':2,'height':1,'pixels':'/wAA/wAA/4A='},'scale':4,'angle':30,'offset':[3,1]}"

/* One of each kind and of each way of drawing it, ended by NULL. */
extern const char *const sample_effects[];
