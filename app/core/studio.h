/* What every part of the window shares. Each widget is handed the studio when it is made, and the
 * studio outlives them all. Follow it and its members with studio_watch().
 *
 *     "notice", "problem"  some words to show
 *     "report"             a sentence, and details that the painter may ask for
 *     "tool-changed"       `tool` is another
 *     "overlay-changed"    what the tool draws over the canvas has changed
 *     "settle"             something is about to change the painting: finish any drag
 *     "touched"            a tool is starting on the canvas; true if that closed a panel
 *     "chosen-changed"     see studio_chosen_layers()
 *     "save-problem"       why the painting is not being saved, or NULL once it is again
 *     "brushes-changed"    the library has changed, in that set
 *     "symmetry-changed"
 *     "profile-changed"    the painting's colours now look different on the screen
 *     "paintings-changed"  the gallery has gained or lost one
 */
#pragma once

#include "core/commands.h"
#include "core/json.h"
#include "core/kit.h"
#include "core/view.h"

#include <adwaita.h>
#include <glib/gi18n.h>

typedef struct _StudioTool StudioTool; // NOLINT(bugprone-reserved-identifier): GObject names it

G_DECLARE_FINAL_TYPE(Studio, studio, STUDIO, STUDIO, GObject)

/* Read the members freely; change them through the functions below. */
struct _Studio {
    GObject parent;
    StudioSettings *settings;
    StudioKit *kit;
    StudioEngine *engine;
    StudioView *view;
    GtkWindow *window;
    GtkWidget *canvas;
    GSimpleActionGroup *actions; /* the window has them as "studio.NAME" */
    StudioTool *tool;
    ScuSymmetry symmetry;
    bool interface_hidden;
    GArray *chosen;         /* of ScuLayerId */
    Studio *main_studio;    /* whose painting the kit's colours are for; most often itself */
    GBytes *screen_profile; /* NULL for sRGB */
    char *path;             /* the file that the painting saves itself to, or NULL */
};

/* Calls function(object, the signal's arguments...) on a signal, for as long as the object lives.
 */
#define studio_watch(source, signal, function, object)                                             \
    g_signal_connect_object(source, signal, G_CALLBACK(function), object, G_CONNECT_SWAPPED)

Studio *studio_new(GtkWindow *window, StudioSettings *settings);
/* Once the window can tell of a problem. */
void studio_follow_screen_profile(Studio *self);
/* A studio with its own painting and view, such as a brush's pad, but the same kit and window. */
Studio *studio_new_beside(Studio *main_studio);
/* Finishes the tool's work and the engine's. */
void studio_stop(Studio *self);

/* The latest snapshot, or NULL; and its active layer. Borrowed until the main loop turns. */
const ScuDocument *studio_document(Studio *self);
const ScuLayer *studio_active_layer(Studio *self);

/* Has the tool commit what it is previewing, then runs a command: a template for studio_json(). */
void studio_run(Studio *self, const char *command, ...) G_GNUC_PRINTF(2, 3);
void studio_settle(Studio *self);

/* A few words that show for a moment over the canvas. */
void studio_notice(Studio *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A sentence on what went wrong, or on the end of a long job, which stays until it can be read. */
void studio_problem(Studio *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Takes a floating tool. The one before it commits its work. */
void studio_use_tool(Studio *self, StudioTool *tool);
/* Goes back to the brush. */
void studio_put_tool_down(Studio *self);
void studio_redraw_overlay(Studio *self);

/* A new list of the ids of the layers that are chosen together, or else of the active one. */
json_object *studio_chosen_layers(Studio *self);
bool studio_layer_is_chosen(Studio *self, ScuLayerId id);
/* The choice lapses when a layer outside it becomes active. */
void studio_choose_layers(Studio *self, const ScuLayerId *ids, guint count);

void studio_set_symmetry(Studio *self, ScuSymmetry symmetry);

/* The painting's, borrowed. NULL for sRGB, and with no painting. */
GBytes *studio_profile(Studio *self);
/* A colour of the kit's as the screen shows it; then one in sRGB, and one from this studio's own
 * painting, as the kit's. */
GdkRGBA studio_color_on_screen(Studio *self, ScuColor color);
ScuColor studio_color_from_srgb(Studio *self, ScuColor color);
ScuColor studio_color_for_kit(Studio *self, ScuColor color);
