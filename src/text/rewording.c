/* The old and the new words are paired in order so that they share the most letters, by
 * Hirschberg's algorithm, which needs only two rows of the table of scores. */
#include "text/rewording.h"

typedef struct {
    const ScuText *old;
    ScuText *new;
    int old_done, new_done; /* the styles have been carried over up to here */
} Rewording;

typedef struct {
    ScuTextRange old, new;
} Pair;

typedef struct {
    const ScuTextRange *at;
    int count;
} Words;

static int length_of(ScuTextRange range)
{
    return range.end - range.start;
}

static bool are_alike(const Rewording *self, int old, int new)
{
    return scu_text_at(self->old, old)->code == scu_text_at(self->new, new)->code;
}

/* Without what both start and end with. */
static Pair trim(const Rewording *self, Pair pair)
{
    for (; length_of(pair.old) > 0 && length_of(pair.new) > 0; pair.old.start++, pair.new.start++) {
        if (!are_alike(self, pair.old.start, pair.new.start))
            break;
    }
    for (; length_of(pair.old) > 0 && length_of(pair.new) > 0; pair.old.end--, pair.new.end--) {
        if (!are_alike(self, pair.old.end - 1, pair.new.end - 1))
            break;
    }
    return pair;
}

/* Takes all that is left before these two positions as one change. */
static void carry_styles(Rewording *self, int old_end, int new_end)
{
    Pair all = {{self->old_done, old_end}, {self->new_done, new_end}}, changed = trim(self, all);
    int typed = scu_text_style_for(self->old, changed.old);
    for (int i = all.new.start; i < new_end; i++) {
        int from =
            i < changed.new.start ? i - all.new.start + all.old.start : i - new_end + old_end;
        bool is_new = changed.new.start <= i &&i < changed.new.end;
        scu_text_at(self->new, i)->style = is_new ? typed : scu_text_at(self->old, from)->style;
    }
    self->old_done = old_end;
    self->new_done = new_end;
}

/* The letters that two words share, or 0 if that is less than half. */
static int score_of(const Rewording *self, ScuTextRange old, ScuTextRange new)
{
    int shared = length_of(old) - length_of(trim(self, (Pair){old, new}).old);
    return 2 * shared >= MAX(length_of(old), length_of(new)) ? shared : 0;
}

/* The best score of all the old words against each number of new ones, from one end. */
static int *scores_new(const Rewording *self, Words old, Words new, bool from_end)
{
    int *row = g_new0(int, new.count + 1);
    for (int i = 0; i < old.count; i++) {
        ScuTextRange word = old.at[from_end ? old.count - 1 - i : i];
        for (int j = 0, diagonal = 0; j < new.count; j++) {
            int paired = diagonal + score_of(self, word, new.at[from_end ? new.count - 1 - j : j]);
            diagonal = row[j + 1];
            row[j + 1] = MAX(paired, MAX(row[j], diagonal));
        }
    }
    return row;
}

static void pair_word(Rewording *self, ScuTextRange old, Words new)
{
    const ScuTextRange *best = new.at;
    for (const ScuTextRange *word = new.at; word < new.at + new.count; word++)
        best = score_of(self, old, *word) > score_of(self, old, *best) ? word : best;
    if (score_of(self, old, *best) == 0)
        return;
    carry_styles(self, old.start, best->start);
    carry_styles(self, old.end, best->end);
}

static void pair_words(Rewording *self, Words old, Words new)
{
    if (old.count == 1 && new.count > 0)
        pair_word(self, *old.at, new);
    if (old.count <= 1 || new.count == 0)
        return;
    Words first = {old.at, old.count / 2}, rest = {old.at + first.count, old.count - first.count};
    g_autofree int *before = scores_new(self, first, new, false);
    g_autofree int *after = scores_new(self, rest, new, true);
    int split = 0;
    for (int i = 1; i <= new.count; i++) {
        if (before[i] + after[new.count - i] > before[split] + after[new.count - split])
            split = i;
    }
    pair_words(self, first, (Words){new.at, split});
    pair_words(self, rest, (Words){new.at + split, new.count - split});
}

/* Chinese and Japanese have no spaces, so each of their characters is a word. */
static GArray *list_words(const ScuText *text, ScuTextRange range)
{
    GArray *words = g_array_new(false, false, sizeof(ScuTextRange));
    bool is_in_word = false;
    for (int i = range.start; i < range.end; i++) {
        gunichar code = scu_text_at(text, i)->code;
        bool is_gap = g_unichar_isspace(code) || scu_is_line_break(code);
        bool goes_on = !is_gap && !g_unichar_iswide(code) && !g_unichar_ispunct(code);
        if (is_in_word && goes_on)
            g_array_index(words, ScuTextRange, words->len - 1).end++;
        else if (!is_gap)
            g_array_append_vals(words, &(ScuTextRange){i, i + 1}, 1);
        is_in_word = goes_on;
    }
    return words;
}

static bool has_several_styles(const ScuText *text, ScuTextRange range)
{
    for (int i = range.start + 1; i < range.end; i++) {
        if (scu_text_at(text, i)->style != scu_text_at(text, range.start)->style)
            return true;
    }
    return false;
}

bool scu_text_reword(ScuText *text, const char *words, GError **error)
{
    g_autoptr(ScuText) old = scu_text_copy(text);
    Pair all = {{0, scu_text_length(old)}};
    if (!scu_text_replace(text, all.old, words, 0, error))
        return false;
    all.new.end = scu_text_length(text);
    Rewording self = {old, text};
    Pair changed = trim(&self, all);
    if (has_several_styles(old, changed.old)) {
        g_autoptr(GArray) before = list_words(old, changed.old);
        g_autoptr(GArray) after = list_words(text, changed.new);
        pair_words(&self, (Words){(ScuTextRange *)before->data, (int)before->len},
                   (Words){(ScuTextRange *)after->data, (int)after->len});
    }
    carry_styles(&self, all.old.end, all.new.end);
    return true;
}
