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

/* Previews that would turn a live layer into paint are refused. The newest of them, or NULL. */
json_object *scu_previews_refused(ScuPreviews *previews);
json_object *scu_previews_take_refused(ScuPreviews *previews);
/* Lets them, and the command that ends them, go ahead. It lasts until they are dropped. */
void scu_previews_allow_rasterizing(ScuPreviews *previews);
bool scu_previews_may_rasterize(ScuPreviews *previews);
