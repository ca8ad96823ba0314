/* Previews of a command that changes with every move of a drag. One is with the engine at a time
 * and one more waits; those that are overtaken are skipped. Each shows at once as far as the screen
 * can tell, and exactly when no newer one follows. */
#pragma once

#include "interact/core/engine.h"

typedef struct ScuPreviews ScuPreviews;

ScuPreviews *scu_previews_new(ScuLoop *loop, ScuEngine *engine);
/* After the engine has stopped. */
void scu_previews_free(ScuPreviews *previews);

/* Takes the command. One that is `transient` is only a look, and is not kept through a crash. */
void scu_previews_show(ScuPreviews *previews, json_object *command, bool transient);
/* Drops those that have yet to show, ahead of a command that ends the one on show. */
void scu_previews_drop(ScuPreviews *previews);
void scu_previews_end(ScuPreviews *previews);
