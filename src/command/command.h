/* The table of commands. Scripts, help, the manual, the app and the assistant server all come from
 * it, so a command is declared once, beside its handler. */
#pragma once

#include "base/error.h"
#include "base/fields.h"
#include "document/painting.h"

#include <scumble/session.h>

typedef struct ScuCommand ScuCommand;

typedef struct {
    const ScuCommand *command;
    ScuSession *session;
    ScuPainting *painting;         /* NULL only for SCU_COMMAND_SESSION */
    const ScuDocument *document;   /* the painting's, as the command found it */
    ScuDocument *draft;            /* for SCU_COMMAND_EDIT: a copy of that, to change */
    ScuLayerId layer;              /* the "layer" argument, or else the active layer */
    json_object *args;             /* checked against the command's fields */
    json_object *fallbacks;        /* those that scu_arg() has had to make */
    json_object *reply;            /* to add members to */
    ScuProgress *progress;         /* may be NULL */
    const ScuPreviewHint *preview; /* NULL unless the draft will only be shown, and may be rough */
} ScuCall;

typedef enum {
    /* Changes the draft and nothing else. The session commits it as one undo step, or shows it as a
     * preview, or drops it on failure. */
    SCU_COMMAND_EDIT,
    SCU_COMMAND_QUERY,    /* only reads the painting, even during a stroke */
    SCU_COMMAND_PAINTING, /* works on the painting itself */
    SCU_COMMAND_SESSION,  /* needs no painting */
} ScuCommandKind;

typedef enum {
    SCU_OUTPUT_EXPORT,   /* one file, which holds less than the painting does */
    SCU_OUTPUT_PAINTING, /* the painting with its history */
    SCU_OUTPUT_SERIES,   /* files that the handler names, and checks: see overwrite.h */
} ScuOutputKind;

/* A table ends with a command that has no name. */
struct ScuCommand {
    const char *name;
    const char *help; /* whole sentences, with what the reply holds */
    ScuCommandKind kind;
    bool (*run)(ScuCall *call, GError **error);
    const ScuField *fields;
    const ScuField *shared_fields; /* a second table, which others use too */
    bool on_layer;                 /* takes "layer" */
    bool only_reads;               /* though it is no SCU_COMMAND_QUERY, it changes nothing */
    bool writes_files;             /* its SCU_FIELD_PATH arguments are written, not read */
    const char *output; /* the argument that names what it writes; it then takes "overwrite" */
    ScuOutputKind output_kind;
};

#define SCU_FIELDS(...) ((const ScuField[]){__VA_ARGS__, {0}})

/* A table for each area, in the manual's order, as X(area, "Title"). */
#define SCU_COMMAND_AREAS(X)                                                                       \
    X(painting, "The painting")                                                                    \
    X(file, "Files")                                                                               \
    X(exchange, "Imports and other exports")                                                       \
    X(layer, "Layers")                                                                             \
    X(mask, "Masks")                                                                               \
    X(stroke, "Strokes")                                                                           \
    X(wet, "Wet paint")                                                                            \
    X(brush, "Brushes")                                                                            \
    X(light, "Thick paint")                                                                        \
    X(select, "Selections")                                                                        \
    X(clipboard, "The clipboard")                                                                  \
    X(fill, "Fills")                                                                               \
    X(flat, "Flats")                                                                               \
    X(line, "Line layers")                                                                         \
    X(text, "Text and fonts")                                                                      \
    X(shape, "Shapes and balloons")                                                                \
    X(panel, "Panels")                                                                             \
    X(transform, "Transforms")                                                                     \
    X(adjust, "Adjustments")                                                                       \
    X(paper, "The paper")                                                                          \
    X(canvas, "The canvas")                                                                        \
    X(print, "Print")                                                                              \
    X(book, "Books")                                                                               \
    X(animation, "Animation")                                                                      \
    X(render, "Rendering")                                                                         \
    X(look, "Looking")

#define SCU_DECLARE_AREA(area, title) extern const ScuCommand scu_##area##_commands[];
SCU_COMMAND_AREAS(SCU_DECLARE_AREA)
#undef SCU_DECLARE_AREA

/* Arguments. One that is left out has its field's fallback, or else is 0, false or NULL. */
bool scu_arg_given(const ScuCall *call, const char *name);
json_object *scu_arg(const ScuCall *call, const char *name);
bool scu_arg_bool(const ScuCall *call, const char *name);
int scu_arg_int(const ScuCall *call, const char *name);
double scu_arg_number(const ScuCall *call, const char *name);
const char *scu_arg_text(const ScuCall *call, const char *name);
int scu_arg_choice(const ScuCall *call, const char *name);
ScuColor scu_arg_color(const ScuCall *call, const char *name);
void scu_arg_tuple(const ScuCall *call, const char *name, double *numbers);
/* The layer that a name or an id stands for. */
const ScuLayer *scu_call_find_layer(const ScuCall *call, json_object *name_or_id, GError **error);
/* The ScuLayerId of each in a list of those, or of the call's own layer if it is left out. */
GArray *scu_arg_layers(const ScuCall *call, const char *name, GError **error);

/* Takes the value. */
void scu_reply(ScuCall *call, const char *name, json_object *taken);
/* Takes an object, and replies with each of its members. */
void scu_reply_members(ScuCall *call, json_object *taken);
/* A new "#rrggbb", without the alpha. */
json_object *scu_json_hex_color(ScuColor color);

/* Takes a painting, which replaces the session's. */
void scu_session_set_painting(ScuSession *session, ScuPainting *taken);

/* State that an area keeps for a session, such as the clipboard. It is made on first use and freed
 * with the session. The address of the kind, a static constant, tells the parts apart. */
typedef struct {
    void *(*make)(void);
    GDestroyNotify free;
    bool for_previews; /* a cache for one drag: freed when that is committed or ended */
} ScuPartKind;
void *scu_session_part(ScuSession *session, const ScuPartKind *kind);

/* Every file that a command opens other than through a SCU_FIELD_PATH argument, such as a brush
 * named by its path, must first pass this: a session may be confined to some folders. */
bool scu_session_check_path(ScuSession *session, const char *path, GError **error);
/* Then nothing may be written to the user's own folders either, such as the brush library. */
bool scu_session_is_confined(const ScuSession *session);
