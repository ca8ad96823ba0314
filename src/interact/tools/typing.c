#include "interact/tools/typing.h"

#include "text/boundaries.h"

#include <math.h>

enum { MOST_STEPS = 500 };

/* Steps */

typedef struct {
    ScuText *text;
    ScuCaret caret;
    int anchor;
} State;

static void free_state(void *data)
{
    g_clear_pointer(&((State *)data)->text, scu_text_free);
    g_free(data);
}

static void push_state(GPtrArray *steps, const ScuTyping *self, ScuText *taken)
{
    if (steps->len == MOST_STEPS)
        g_ptr_array_remove_index(steps, 1);
    g_ptr_array_add(steps, g_memdup2(&(State){taken, self->caret, self->anchor}, sizeof(State)));
}

/* Call it before each change of the text. */
static void begin_step(ScuTyping *self, const char *step)
{
    if (!step || g_strcmp0(step, self->last_step) != 0)
        push_state(self->undo, self, scu_text_copy(self->text));
    g_ptr_array_set_size(self->redo, 0);
    self->last_step = step;
    self->revision++;
}

static bool go_back(ScuTyping *self, GPtrArray *from, GPtrArray *to)
{
    if (from->len == 0)
        return false;
    g_autofree State *state = g_ptr_array_steal_index(from, from->len - 1);
    push_state(to, self, self->text);
    self->text = state->text;
    self->revision++;
    scu_typing_move(self, state->caret, false);
    self->anchor = state->anchor;
    return true;
}

bool scu_typing_undo(ScuTyping *self)
{
    return go_back(self, self->undo, self->redo);
}

bool scu_typing_redo(ScuTyping *self)
{
    return go_back(self, self->redo, self->undo);
}

ScuTyping *scu_typing_new(ScuText *taken)
{
    ScuTyping *self = g_new(ScuTyping, 1);
    *self = (ScuTyping){taken, .undo = g_ptr_array_new_with_free_func(free_state),
                        g_ptr_array_new_with_free_func(free_state)};
    scu_typing_move(self, (ScuCaret){scu_text_length(taken)}, false);
    return self;
}

void scu_typing_free(ScuTyping *self)
{
    scu_text_free(self->text);
    g_ptr_array_unref(self->undo);
    g_ptr_array_unref(self->redo);
    g_free(self);
}

/* The caret */

ScuTextRange scu_typing_selection(const ScuTyping *self)
{
    return (ScuTextRange){MIN(self->anchor, self->caret.position),
                          MAX(self->anchor, self->caret.position)};
}

static bool has_selection(const ScuTyping *self)
{
    return self->anchor != self->caret.position;
}

static int style_index(const ScuTyping *self, ScuTextRange range)
{
    return self->next_style >= 0 ? self->next_style : scu_text_style_for(self->text, range);
}

const ScuTextStyle *scu_typing_style(const ScuTyping *self)
{
    return scu_text_style(self->text, style_index(self, scu_typing_selection(self)));
}

static void put_caret(ScuTyping *self, ScuCaret caret, bool extends)
{
    self->caret = caret;
    self->anchor = extends ? self->anchor : caret.position;
    self->composed = (ScuTextRange){0};
    self->next_style = -1;
    self->column = NAN;
}

void scu_typing_move(ScuTyping *self, ScuCaret caret, bool extends)
{
    caret.position = MIN(caret.position, scu_text_length(self->text));
    if (!scu_text_is_boundary(self->text, caret.position))
        caret.position = scu_text_step(self->text, caret.position, -1);
    put_caret(self, caret, extends);
    self->last_step = NULL;
}

void scu_typing_select(ScuTyping *self, ScuTextRange range)
{
    scu_typing_move(self, (ScuCaret){range.start}, false);
    scu_typing_move(self, (ScuCaret){range.end, true}, true);
}

/* Changes */

/* With one kind of line break, and no other control characters but tabs. */
static char *clean_words(const char *words)
{
    g_autofree char *valid = g_utf8_make_valid(words, -1);
    GString *clean = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar code = *at == '\r' && at[1] != '\n' ? '\n' : g_utf8_get_char(at);
        if (code == '\n' || code == '\t' || !g_unichar_iscntrl(code))
            g_string_append_unichar(clean, code);
    }
    return g_string_free(clean, false);
}

static bool replace(ScuTyping *self, ScuTextRange range, const char *words, const char *step,
                    GError **error)
{
    int style = style_index(self, range);
    begin_step(self, step);
    if (!scu_text_replace(self->text, range, words, style, error))
        return false;
    put_caret(self, (ScuCaret){range.start + (int)g_utf8_strlen(words, -1)}, false);
    /* What replaces a word or a composition that has been deleted takes its style. */
    self->next_style = *words ? -1 : style;
    return true;
}

bool scu_typing_insert(ScuTyping *self, ScuInsertion insertion, GError **error)
{
    bool was_composing = self->composed.end > self->composed.start;
    ScuTextRange range = was_composing ? self->composed : scu_typing_selection(self);
    range.start -= CLAMP(insertion.erased, 0, range.start);
    g_autofree char *words = clean_words(insertion.words);
    int count = (int)g_utf8_strlen(words, -1);
    if (count == 0 && (range.start == range.end || (insertion.is_composing && !was_composing)))
        return true;
    bool is_typed = count == 1 || was_composing || insertion.is_composing;
    if (!replace(self, range, words, is_typed ? "typing" : NULL, error))
        return false;
    if (insertion.is_composing) {
        self->composed = (ScuTextRange){range.start, range.start + count};
        if (insertion.caret >= 0)
            self->caret.position = self->anchor = range.start + MIN(insertion.caret, count);
    } else if (was_composing || g_ascii_isspace(*words)) {
        self->last_step = NULL; /* Undo takes back a word at a time */
    }
    return true;
}

void scu_typing_change(ScuTyping *self, json_object *changes, const char *step)
{
    ScuTextRange range = scu_typing_selection(self);
    if (json_object_object_get(changes, "align"))
        range = scu_text_paragraphs_of(self->text, range);
    bool is_part = has_selection(self) && range.end - range.start < scu_text_length(self->text);
    begin_step(self, step);
    scu_text_change(self->text, changes, is_part ? &range : NULL, NULL);
}

void scu_typing_emphasize(ScuTyping *self, json_object *changes)
{
    if (has_selection(self) || scu_text_length(self->text) == 0) {
        scu_typing_change(self, changes, NULL);
        return;
    }
    ScuTextStyle style = *scu_typing_style(self);
    scu_fields_read(scu_text_style_fields, changes, &style);
    self->next_style = scu_text_add_style(self->text, style);
}

/* Keys */

typedef enum { ALONG, ACROSS, TO_EDGE, DELETING } Motion;

typedef struct {
    const char *name;
    Motion motion;
    int step;
} Key;

/* For lines, and then for columns, which run down and follow each other leftwards. */
static const Key keys[][2] = {
    {{"Left", ALONG, -1}, {"Up", ALONG, -1}},
    {{"Right", ALONG, 1}, {"Down", ALONG, 1}},
    {{"Up", ACROSS, -1}, {"Right", ACROSS, -1}},
    {{"Down", ACROSS, 1}, {"Left", ACROSS, 1}},
    {{"Home", TO_EDGE, -1}, {"Home", TO_EDGE, -1}},
    {{"End", TO_EDGE, 1}, {"End", TO_EDGE, 1}},
    {{"BackSpace", DELETING, -1}, {"BackSpace", DELETING, -1}},
    {{"Delete", DELETING, 1}, {"Delete", DELETING, 1}},
};

static const Key *find_key(const char *name, bool is_vertical)
{
    name += g_str_has_prefix(name, "KP_") ? strlen("KP_") : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (g_str_equal(keys[i][is_vertical].name, name))
            return &keys[i][is_vertical];
    }
    return NULL;
}

bool scu_is_typing_key(const char *name)
{
    return find_key(name, false);
}

bool scu_typing_key_needs_layout(const char *name)
{
    const Key *key = find_key(name, false);
    return key && key->motion != DELETING;
}

static int step_from_caret(const ScuTyping *self, int step, bool by_word)
{
    return (by_word ? scu_text_step_word : scu_text_step)(self->text, self->caret.position, step);
}

static void delete_by_key(ScuTyping *self, int step, bool by_word)
{
    ScuTextRange range = scu_typing_selection(self);
    if (range.start == range.end && step > 0)
        range.end = step_from_caret(self, step, by_word);
    else if (range.start == range.end)
        range.start = by_word ? step_from_caret(self, step, true)
                              : scu_text_backspace(self->text, range.start);
    self->next_style = -1;
    if (range.start < range.end)
        replace(self, range, "", "deleting", NULL);
}

/* It goes in reading order, which in a paragraph that runs right to left is the other way. */
static void move_along(ScuTyping *self, int step, unsigned held, const ScuTextLayout *layout)
{
    ScuTextRange range = scu_typing_selection(self);
    bool extends = held & SCU_HELD_SHIFT;
    if (layout && layout->lines[scu_text_layout_line_of(layout, self->caret)].set.is_rtl)
        step = -step;
    int position = extends || !has_selection(self)
                       ? step_from_caret(self, step, held & (SCU_HELD_CONTROL | SCU_HELD_ALT))
                   : step < 0 ? range.start
                              : range.end;
    scu_typing_move(self, (ScuCaret){position}, extends);
}

static void move_by_layout(ScuTyping *self, const Key *key, unsigned held,
                           const ScuTextLayout *layout)
{
    bool extends = held & SCU_HELD_SHIFT;
    int line = layout ? scu_text_layout_line_of(layout, self->caret) : 0;
    line += key->motion == ACROSS ? key->step : 0;
    if (!layout || held & SCU_HELD_CONTROL || line < 0 || line >= layout->line_count) {
        scu_typing_move(self, (ScuCaret){key->step < 0 ? 0 : scu_text_length(self->text)}, extends);
    } else if (key->motion == TO_EDGE) {
        const ScuSetLine *set = &layout->lines[line].set;
        scu_typing_move(self, (ScuCaret){key->step < 0 ? set->start : set->end, key->step > 0},
                        extends);
    } else {
        double column =
            isnan(self->column) ? scu_text_layout_x_of(layout, self->caret) : self->column;
        scu_typing_move(self, scu_text_layout_caret_at(layout, line, column), extends);
        self->column = column;
    }
}

void scu_typing_key(ScuTyping *self, const char *name, unsigned held, const ScuTextLayout *layout)
{
    const Key *key = find_key(name, self->text->direction == SCU_DIRECTION_VERTICAL);
    if (key && key->motion == DELETING)
        delete_by_key(self, key->step, held & (SCU_HELD_CONTROL | SCU_HELD_ALT));
    else if (key && key->motion == ALONG)
        move_along(self, key->step, held, layout);
    else if (key)
        move_by_layout(self, key, held, layout);
}
