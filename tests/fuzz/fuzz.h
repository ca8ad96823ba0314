/* A fuzz target for each parser of ours. A file registers one with
 *
 *     FUZZ_TARGET(psd, read_psd, add_psd_seeds)
 *
 * The test suite gives every target a short run of seeded mutations. For a real search, see
 * docs/development.md. */
#pragma once

#include "support/pictures.h"

typedef struct {
    const char *name;
    /* Any result will do but a crash, a leak, a hang or a flood of memory. */
    void (*run)(GBytes *input);
    /* Adds a few small, valid GBytes of its own making. */
    void (*add_seeds)(GPtrArray *seeds);
} FuzzTarget;

void fuzz_register(const FuzzTarget *target);
/* Of FuzzTarget. */
const GPtrArray *fuzz_targets(void);
GPtrArray *fuzz_seeds(const FuzzTarget *target);

#define FUZZ_TARGET(name, run, add_seeds)                                                          \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        static const FuzzTarget target = {#name, run, add_seeds};                                  \
        fuzz_register(&target);                                                                    \
    }

/* For a parser that needs a file: a path in a private folder, with these contents or (for NULL)
 * none. The caller frees it. */
char *fuzz_file(const char *name, GBytes *contents);
