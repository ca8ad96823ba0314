/* A text: its characters, their styles, and where it lies. In JSON it is the arguments of `text`.
 * Positions count characters, and lengths are in pixels. */
#pragma once

#include "base/fields.h"
#include "base/typesetter.h"

enum { SCU_MAX_CHARACTERS = 10000, SCU_MAX_TEXT_RUNS = 2000 };
enum { SCU_MIN_TEXT_SIZE = 1, SCU_MAX_TEXT_SIZE = 10000 };

typedef enum { SCU_VALIGN_TOP, SCU_VALIGN_MIDDLE, SCU_VALIGN_BOTTOM } ScuValign;
typedef enum { SCU_ANCHOR_CORNER, SCU_ANCHOR_BASELINE } ScuTextAnchor;

typedef struct {
    GArray *characters; /* of ScuCharacter */
    GArray *styles;     /* of ScuTextStyle; the first is the text's own, from which runs differ */
    GStringChunk *fonts;

    double x, y;
    ScuTextAnchor anchor;
    double width, height;
    ScuValign valign;
    bool hide_overflow;
    ScuDirection direction;
    double line_spacing, auto_leading;
    double matrix[4];
} ScuText;

typedef struct {
    int start, end;
} ScuTextRange;

/* The members of ScuTextStyle. */
extern const ScuField scu_text_style_fields[];

ScuText *scu_text_new(json_object *description, GError **error);
/* With every default, at the corner of the canvas. */
ScuText *scu_text_new_empty(void);
ScuText *scu_text_copy(const ScuText *text);
void scu_text_free(ScuText *text);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuText, scu_text_free)

/* A new object with every field. */
json_object *scu_text_describe(const ScuText *text);

/* Takes up those fields that a checked object has. Where the words change, the rest keep their
 * styles; and a style's field is set throughout `range`, or with NULL throughout the text. After a
 * failure the text is only fit to be freed. */
bool scu_text_change(ScuText *text, json_object *changes, const ScuTextRange *range,
                     GError **error);
/* Multiplies the lengths of type in such an object, and in its runs. */
void scu_text_scale_type(json_object *changes, double factor);

/* Follows an affine change of the plane. Its scale goes into the sizes, as far as they reach. */
void scu_text_transform(ScuText *text, const ScuMatrix *matrix);
/* From its own plane, whose origin is its anchor, to the canvas. */
ScuMatrix scu_text_matrix(const ScuText *text);

static inline int scu_text_length(const ScuText *text)
{
    return (int)text->characters->len;
}

static inline ScuCharacter *scu_text_at(const ScuText *text, int position)
{
    return &g_array_index(text->characters, ScuCharacter, position);
}

static inline ScuTextStyle *scu_text_style(const ScuText *text, int index)
{
    return &g_array_index(text->styles, ScuTextStyle, index);
}

/* The length at which its lines wrap, or 0. */
static inline double scu_text_room(const ScuText *text)
{
    return text->direction == SCU_DIRECTION_VERTICAL ? text->height : text->width;
}

/* It ends a line, but not its paragraph. */
static inline bool scu_is_soft_break(gunichar code)
{
    return code == '\v' || code == 0x2028;
}

static inline bool scu_is_line_break(gunichar code)
{
    return code == '\n' || code == '\r' || code == 0x2029 || scu_is_soft_break(code);
}

/* A new string. */
char *scu_text_words(const ScuText *text, ScuTextRange range);
/* A name for its layer, after its first words. */
char *scu_text_title(const ScuText *text);

/* The index of a style, which is added if it is new. */
int scu_text_add_style(ScuText *text, ScuTextStyle style);
/* The index of the style that typing over a range would have. */
int scu_text_style_for(const ScuText *text, ScuTextRange range);
/* It fails, changing nothing, if the text would be too long. */
bool scu_text_replace(ScuText *text, ScuTextRange range, const char *words, int style,
                      GError **error);
