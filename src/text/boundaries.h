/* Where a caret may stop: the main rules of Unicode's text segmentation. A step is 1 or -1. */
#pragma once

#include "text/description.h"

/* Whether a position lies between two characters as a reader sees them. */
bool scu_text_is_boundary(const ScuText *text, int position);
/* The next such position, or the end of the text that way. */
int scu_text_step(const ScuText *text, int position, int step);
/* Where a Backspace deletes from: an accent goes by itself, and an emoji as a whole. */
int scu_text_backspace(const ScuText *text, int position);
/* The far end of the next word. */
int scu_text_step_word(const ScuText *text, int position, int step);

/* The word, or the gap between words, at a position. */
ScuTextRange scu_text_word_at(const ScuText *text, int position);
/* The whole paragraphs that a range touches, with their line breaks. */
ScuTextRange scu_text_paragraphs_of(const ScuText *text, ScuTextRange range);
