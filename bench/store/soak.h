/* What the parts of the soak share. A broken promise ends the program, and leaves its folder. */
#pragma once

#include "support/measure.h"

#include <stdio.h>

enum { SOAK_SIDE = 400 };

typedef struct {
    ScuSession *session;
    GRand *rand;
    FILE *log;               /* may be NULL */
    GHashTable *carried_out; /* the names of the commands that have succeeded */
    GHashTable *true_hashes; /* of every state that the painting has had */
    char *hash;              /* of its present state */
    long commands, refused, disturbances, conflicts;
} Soak;

void soak_log(Soak *soak, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Runs a command that must succeed. */
void soak_run(Soak *soak, const char *text);
/* Runs a random command, which may be refused. */
void soak_run_any(Soak *soak);
/* Goes on until every command of the table has been carried out, and fails if one never is. It
 * names any that this machine cannot run. */
void soak_run_the_rest(Soak *soak);
/* Makes the files that commands read, in place of those that they have piled up. */
void soak_reset_inputs(Soak *soak);
char *soak_hash(ScuSession *session);

/* Has another program act on the painting's file, and checks that nothing is lost. */
void soak_disturb(Soak *soak);
/* Closes the painting, checks its file, and opens it again with none of its paint read. */
void soak_reopen(Soak *soak);
