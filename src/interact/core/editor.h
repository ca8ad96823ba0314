/* One canvas and its painting, as tools, panels and actions see it: how to read it, how to change
 * it, and the tool in hand. It knows no particular tool, panel or action. */
#pragma once

#include "base/error.h"
#include "base/json.h"
#include "interact/core/engine.h"
#include "interact/core/kit.h"
#include "interact/core/viewport.h"

typedef struct ScuEditor ScuEditor;
typedef struct ScuPanels ScuPanels;
typedef struct ScuActionArea ScuActionArea;
typedef struct ScuCanvasTool ScuCanvasTool;
typedef struct ScuCanvasToolClass ScuCanvasToolClass;

typedef struct {
    const ScuHost *host;
    const ScuActionArea *areas;      /* ended by one with no title */
    const ScuCanvasToolClass *brush; /* what is in hand when no other tool is */
    ScuEditor *parent;               /* whose kit and settings it shares, or NULL */
} ScuEditorSetup;

ScuEditor *scu_editor_new(const ScuEditorSetup *setup);
void scu_editor_free(ScuEditor *editor);

ScuLoop *scu_editor_loop(ScuEditor *editor);
ScuEngine *scu_editor_engine(ScuEditor *editor);
ScuViewport *scu_editor_viewport(ScuEditor *editor);
ScuKit *scu_editor_kit(ScuEditor *editor);
ScuSettings *scu_editor_settings(ScuEditor *editor);
ScuPanels *scu_editor_panels(ScuEditor *editor);
const ScuActionArea *scu_editor_areas(ScuEditor *editor);
/* Its parent, or else itself: where messages show. */
ScuEditor *scu_editor_main(ScuEditor *editor);

/* Short for reading the preferences. */
bool scu_editor_flag(ScuEditor *editor, const char *preference);
double scu_editor_number(ScuEditor *editor, const char *preference);

/* Ends that owner's listeners, timers and replies. Panels and tools need not call it. */
void scu_editor_forget(ScuEditor *editor, void *owner);

/* --- The painting. What is read is borrowed until the next dispatch. --- */

/* NULL if no painting is open. */
const ScuDocument *scu_editor_document(ScuEditor *editor);
const ScuCanvas *scu_editor_canvas(ScuEditor *editor);
const ScuLayer *scu_editor_active_layer(ScuEditor *editor);
bool scu_editor_has_selection(ScuEditor *editor);

/* Ends any drag, and has the tool commit what it is previewing. */
void scu_editor_settle(ScuEditor *editor);
/* Settles, then runs a command: a template for scu_json_format(). A failure is shown. */
void scu_editor_run(ScuEditor *editor, const char *command, ...) G_GNUC_PRINTF(2, 3);

/* The reply is borrowed, and NULL if the command failed. */
typedef void (*ScuReplyFunc)(void *owner, json_object *reply);

/* These take their commands, and do not settle: they are what a tool itself uses. */

/* Ends the preview by running a command. */
void scu_editor_commit(ScuEditor *editor, json_object *command);
/* The same with a reply, and perhaps a title for the progress bar. */
void scu_editor_commit_then(ScuEditor *editor, const char *title, json_object *command,
                            ScuReplyFunc reply, void *owner);
/* The same for a caller who deals with failure, unless `done` is NULL. */
void scu_editor_call(ScuEditor *editor, json_object *command, ScuResultFunc done, void *owner);
/* Runs a query, which leaves the preview in place. */
void scu_editor_query(ScuEditor *editor, json_object *command, ScuReplyFunc reply, void *owner);
/* Shows what a command would do, and keeps that through a crash. Call it on every move. */
void scu_editor_preview(ScuEditor *editor, json_object *command);
/* The same for a passing look, which is not kept. */
void scu_editor_preview_transient(ScuEditor *editor, json_object *command);
void scu_editor_end_preview(ScuEditor *editor);

/* For a job's own work: takes and runs a command, and gives the reply if there is a place for it.
 */
bool scu_job_call(ScuSession *session, json_object *command, json_object **reply,
                  ScuProgress *progress, GError **error);

/* A new list of the ids of the layers that are chosen together, or else of the active one. */
json_object *scu_editor_chosen_layers(ScuEditor *editor);
bool scu_editor_layer_is_chosen(ScuEditor *editor, ScuLayerId id);
/* The choice lapses when a layer outside it becomes active. */
void scu_editor_choose_layers(ScuEditor *editor, const ScuLayerId *ids, guint count);

/* --- The tool in hand --- */

ScuCanvasTool *scu_editor_tool(ScuEditor *editor);
/* The one before it commits its work. Gives the new tool. */
void *scu_editor_use_tool(ScuEditor *editor, const ScuCanvasToolClass *class);
/* Goes back to the brush. */
void scu_editor_put_tool_down(ScuEditor *editor);
void scu_editor_redraw_overlay(ScuEditor *editor);

/* Where the pen or the mouse last was in the widget. Moving it emits SCU_EVENT_POINTER. */
ScuPoint scu_editor_pointer(ScuEditor *editor);
void scu_editor_move_pointer(ScuEditor *editor, ScuPoint at);

ScuSymmetry scu_editor_symmetry(ScuEditor *editor);
void scu_editor_set_symmetry(ScuEditor *editor, ScuSymmetry symmetry);

/* What shows for as long as the program runs, and is saved nowhere. */
typedef enum {
    SCU_INTERFACE_HIDDEN = 1 << 0,
    SCU_VALUES_IN_GREY = 1 << 1,
    SCU_WATER_PAUSED = 1 << 2,
    SCU_WETNESS_SHOWN = 1 << 3,
} ScuViewMode;

bool scu_editor_is_in_mode(ScuEditor *editor, ScuViewMode mode);
void scu_editor_toggle_mode(ScuEditor *editor, ScuViewMode mode);

/* --- Colour. The kit's colours are in the main painting's profile. --- */

/* Borrowed, and NULL for sRGB. */
GBytes *scu_editor_profile(ScuEditor *editor);
GBytes *scu_editor_screen_profile(ScuEditor *editor);
/* A colour of the kit's as the screen shows it; then one in sRGB, and one from this editor's own
 * painting, as the kit's. */
ScuColor scu_editor_color_on_screen(ScuEditor *editor, ScuColor color);
ScuColor scu_editor_color_from_srgb(ScuEditor *editor, ScuColor color);
ScuColor scu_editor_color_for_kit(ScuEditor *editor, ScuColor color);
