/* Asks before a live layer is turned into paint, and offers a new layer instead. The engine refuses
 * the editor's commands and previews that would do so, and the answer runs them again. */
#pragma once

#include "interact/core/editor.h"
#include "interact/core/previews.h"

typedef struct ScuRasterizePrompt ScuRasterizePrompt;

ScuRasterizePrompt *scu_rasterize_prompt_new(ScuEditor *editor, ScuPreviews *previews);
/* After the engine has stopped. */
void scu_rasterize_prompt_free(ScuRasterizePrompt *prompt);

/* On the engine's thread: takes a command that was refused. */
void scu_rasterize_prompt_hold(ScuRasterizePrompt *prompt, json_object *taken);
/* Asks about that command, or else about the preview, for the reason that the engine gave. It
 * waits for a drag to end, as the dialog would take the rest of its events. */
void scu_rasterize_prompt_show(ScuRasterizePrompt *prompt, const char *reason);

/* For a stroke that is about to begin. False, with the reason, if it would turn the active layer
 * into paint. */
bool scu_editor_check_takes_stroke(ScuEditor *editor, const ScuStrokeOptions *options,
                                   GError **error);
/* Asks about a stroke that was held back for that reason, once its drag has ended. */
void scu_editor_ask_about_stroke(ScuEditor *editor, const char *reason, bool adds_paint);
