/* The Text tool. text-tool.c has its state, text-options.c its bar, text-keys.c what is typed,
 * and text-pointer.c the pointer and the overlay.
 *
 * Only the engine's thread can lay text out, so the layout is a little behind the text. Input that
 * needs it waits in a queue, and all later input waits behind that. */
#pragma once

#include "interact/tools/tools.h"
#include "interact/tools/typing.h"

typedef enum {
    SCU_TEXT_DRAG_NONE,
    SCU_TEXT_DRAG_MOVE,
    SCU_TEXT_DRAG_RESIZE,
    SCU_TEXT_DRAG_SELECT,
    SCU_TEXT_DRAG_OUTSIDE, /* a tap starts or takes up a text, and a drag makes a box */
} ScuTextDragKind;

typedef struct {
    ScuTextDragKind kind;
    ScuPointer pressed;
    ScuPoint at;
    bool has_moved;
    int taps;           /* in quick succession, this one included */
    ScuText frame;      /* a copy of the text's own fields at the press, without its characters */
    ScuBox box;         /* the layout's frame then */
    ScuMatrix to_lines; /* and the way into its plane from the canvas */
} ScuTextDrag;

typedef struct {
    ScuCanvasTool tool;

    /* The options: those of the text at the caret, and of the next text. Lengths are in points. */
    char *font;
    double size, leading, line_spacing, tracking, wrap_width;
    bool bold, italic, underline, strikethrough, capitals;
    int align, valign, direction;
    bool aligns_to_start; /* and `align` is the side that this comes to */
    ScuColor color;
    ScuColor kit_color;    /* as it last was */
    json_object *imported; /* the faces of font.list */

    ScuTyping *typing;       /* NULL while there is no caret */
    ScuLayerId layer;        /* 0 for a new text */
    uint64_t layer_revision; /* of the description that was taken up */
    json_object *original;   /* which is that description */
    unsigned serial;         /* counts the texts that have been taken up */

    ScuTextLayout *layout; /* NULL until the first has come */
    unsigned laid_out;     /* the revision of the typing that it shows */
    unsigned previewed;    /* and the one that the preview shows */
    bool is_laying_out, is_searching;
    bool lacks_fonts;
    GQueue inputs; /* of json_object */

    ScuCallback leave;  /* if not NULL, given the editor in place of a press outside the text */
    bool reveals_caret; /* once the layout has caught up */
    double keyboard;    /* how much of the widget's height one covers */
    ScuTextDrag drag;
    ScuPointer hovered;
    int blinks; /* since the caret last moved */
} ScuTextTool;

/* Commits the text in hand, and puts the caret in a new one, which has a box unless that is empty.
 */
void scu_text_tool_start(ScuTextTool *self, ScuPoint at, ScuPoint box);
void scu_text_tool_take_up_layer(ScuTextTool *self, const ScuLayer *layer);
/* After any change of the text, the caret or the selection. */
void scu_text_tool_changed(ScuTextTool *self);
/* Takes the changes: see scu_typing_change(). */
void scu_text_tool_set(ScuTextTool *self, json_object *taken, const char *step);

/* text-layouts.c */
/* Asks for a new layout, if the text has changed and none is on its way. */
void scu_text_tool_lay_out(ScuTextTool *self);
/* If a text layer is at a point, takes it up in place of the new text, as soon as that is known. */
void scu_text_tool_search(ScuTextTool *self, ScuPoint at);

/* text-options.c */
extern const ScuControl scu_text_tool_controls[];
/* What the painter last chose replaces these options. */
void scu_text_tool_init(void *tool);
/* As the arguments of a new text. */
json_object *scu_text_tool_options(ScuTextTool *self);
void scu_text_tool_refresh(void *tool);
void scu_text_tool_option_changed(void *tool, const ScuControl *control);
void scu_text_tool_list_fonts(ScuTextTool *self);

/* text-keys.c */
bool scu_text_tool_key(void *tool, const ScuKey *key);
json_object *scu_text_tool_insert(void *tool, json_object *request);
/* Acts on the inputs that need wait no longer, or on all of them. */
void scu_text_tool_take_inputs(ScuTextTool *self, bool all);

/* text-pointer.c */
void scu_text_tool_press(void *tool, const ScuPointer *pointer);
void scu_text_tool_drag(void *tool, const ScuPointer *pointer);
void scu_text_tool_release(void *tool, const ScuPointer *pointer);
void scu_text_tool_cancel(void *tool);
void scu_text_tool_hover(void *tool, const ScuPointer *pointer);
const char *scu_text_tool_cursor(void *tool);
void scu_text_tool_draw(void *tool, ScuOverlay *overlay);
/* The ends of the caret on the canvas. There must be one. */
void scu_text_tool_caret(const ScuTextTool *self, ScuPoint ends[2]);
/* The caret that is nearest to a point of the canvas. */
ScuCaret scu_caret_at(const ScuTextLayout *layout, ScuPoint at);
/* Whether a point of the canvas is within its frame, or a margin round that. */
bool scu_layout_contains(const ScuTextLayout *layout, ScuPoint at, double margin);
