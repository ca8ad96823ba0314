/* A text that is being typed: its caret and selection, what an input method is composing, and the
 * steps that Undo takes back. It knows nothing of the painting. */
#pragma once

#include "text/layout.h"

#include <scumble/studio.h>

typedef struct {
    ScuText *text;
    ScuCaret caret;
    int anchor;            /* the other end of the selection */
    ScuTextRange composed; /* in the text already, until the input method replaces it */
    unsigned revision;     /* counts the changes of the text */

    /* For typing.c. */
    int next_style;        /* chosen for what is typed next, or -1 */
    double column;         /* that the caret keeps to from line to line, or NAN */
    const char *last_step; /* a change of the same kind joins its undo step */
    GPtrArray *undo, *redo;
} ScuTyping;

/* Takes the text. The caret is at its end. */
ScuTyping *scu_typing_new(ScuText *taken);
void scu_typing_free(ScuTyping *self);

ScuTextRange scu_typing_selection(const ScuTyping *self);
/* That of the selection's start, or of what would be typed. */
const ScuTextStyle *scu_typing_style(const ScuTyping *self);
/* Puts the caret at the nearest boundary. With `extends`, the selection's other end stays. */
void scu_typing_move(ScuTyping *self, ScuCaret caret, bool extends);
void scu_typing_select(ScuTyping *self, ScuTextRange range);

typedef struct {
    const char *words;
    int erased;        /* characters before the caret that they also replace */
    bool is_composing; /* they stand until the next insertion replaces them */
    int caret;         /* within them while they do, or -1 for their end */
} ScuInsertion;

/* In place of what is being composed, or else of the selection. */
bool scu_typing_insert(ScuTyping *self, ScuInsertion insertion, GError **error);

/* Sets some of the text's fields, which are valid. A style's go to the selection or, with none, to
 * all the text. `step` is a static name for the change, or NULL if it is an undo step by itself. */
void scu_typing_change(ScuTyping *self, json_object *changes, const char *step);
/* The same for a style, but with no selection only for what is typed next. */
void scu_typing_emphasize(ScuTyping *self, json_object *changes);

/* Whether a key moves the caret or deletes, and whether that depends on where the lines lie. */
bool scu_is_typing_key(const char *name);
bool scu_typing_key_needs_layout(const char *name);
/* The layout may be NULL or out of date. */
void scu_typing_key(ScuTyping *self, const char *name, unsigned held, const ScuTextLayout *layout);

/* False if there is no step that way. */
bool scu_typing_undo(ScuTyping *self);
bool scu_typing_redo(ScuTyping *self);
