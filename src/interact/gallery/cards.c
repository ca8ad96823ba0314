#include "interact/gallery/cards.h"

#include "book/book.h"
#include "interact/core/sandbox.h"
#include "interact/files/backups.h"
#include "interact/files/listing.h"

#include <scumble/formats.h>
#include <scumble/store.h>

typedef struct {
    ScuFileStatus status;
    bool is_asked_for;
    ScuFileSummary *summary;
    char *failure;
} Card;

static void free_card(void *data)
{
    Card *card = data;
    g_clear_pointer(&card->summary, scu_file_summary_free);
    g_free(card->failure);
    g_free(card);
}

static void cards_changed(ScuCards *self)
{
    self->revision++;
    scu_panel_changed(self->panel);
}

static Card *card_at(ScuCards *self, const char *path)
{
    return path && self->by_path ? g_hash_table_lookup(self->by_path, path) : NULL;
}

void scu_cards_clear(ScuCards *self)
{
    g_clear_pointer(&self->by_path, g_hash_table_unref);
}

static void carry_over(ScuCards *self, GHashTable *cards, const char *path)
{
    if (g_hash_table_contains(cards, path))
        return;
    ScuFileStatus status = {0};
    scu_path_status(path, &status);
    Card *card = g_memdup2(&(Card){status}, sizeof *card), *known = card_at(self, path);
    if (known && scu_is_unchanged_file(&known->status, &status)) {
        *card = *known;
        *known = (Card){0};
    }
    g_hash_table_insert(cards, g_strdup(path), card);
}

void scu_cards_follow(ScuCards *self, const GArray *items)
{
    GHashTable *cards = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_card);
    for (guint i = 0; i < items->len; i++) {
        const GPtrArray *paintings = g_array_index(items, ScuGalleryItem, i).paintings;
        for (guint n = 0; n < paintings->len; n++)
            carry_over(self, cards, paintings->pdata[n]);
    }
    scu_cards_clear(self);
    self->by_path = cards;
    cards_changed(self);
}

bool scu_cards_is_damaged(ScuCards *self, const ScuGalleryItem *item)
{
    return item->page_count == 0 && card_at(self, item->path)->failure;
}

/* --- Rows --- */

typedef struct {
    ScuCards *cards;
    char *path;
    ScuFileSummary *summary;
} Reading;

static bool summarize(G_GNUC_UNUSED ScuSession *none, void *data,
                      G_GNUC_UNUSED ScuProgress *progress, GError **error)
{
    Reading *reading = data;
    reading->summary = scu_file_summarize(reading->path, 1, error);
    return reading->summary != NULL;
}

static void summarized(G_GNUC_UNUSED void *panel, void *data, const GError *error)
{
    Reading *reading = data;
    ScuCards *self = reading->cards;
    Card *card = card_at(self, reading->path);
    if (!card)
        return;
    g_clear_pointer(&card->summary, scu_file_summary_free);
    g_free(card->failure);
    card->summary = g_steal_pointer(&reading->summary);
    card->failure = error ? g_utf8_make_valid(error->message, -1) : NULL;
    cards_changed(self);
}

static void free_reading(void *data)
{
    Reading *reading = data;
    g_clear_pointer(&reading->summary, scu_file_summary_free);
    g_free(reading->path);
    g_free(reading);
}

static char *details_of(const ScuGalleryItem *item, const Card *card)
{
    const ScuFileSummary *summary = card->summary;
    if (item->page_count > 0)
        return g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "%d page", "%d pages", item->page_count),
            item->page_count);
    if (!summary)
        return g_strdup(card->failure ? _("Cannot be read") : "");
    if (item->page_number > 0)
        return g_strdup_printf(_("%d of %d · %d × %d"), item->page_number, item->last_page_number,
                               summary->width, summary->height);
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%d × %d · %d layer", "%d × %d · %d layers",
                                       summary->layer_count),
                           summary->width, summary->height, summary->layer_count);
}

static char *help_of(const ScuGalleryItem *item)
{
    g_autofree char *stack = item->page_number > 0 ? scu_stack_of(item->path) : NULL;
    g_autofree char *title = stack ? scu_book_title(stack) : NULL;
    return title                               ? g_strdup_printf(_("%s, in %s"), item->title, title)
           : scu_is_kept_elsewhere(item->path) ? g_filename_display_name(item->path)
                                               : g_strdup(item->title);
}

static const Card *read_card(ScuCards *self, const char *path)
{
    Card *card = card_at(self, path);
    if (!card->is_asked_for)
        scu_engine_post(scu_editor_engine(self->panel->editor),
                        &(ScuJob){summarize, summarized, self->panel,
                                  g_memdup2(&(Reading){self, g_strdup(path)}, sizeof(Reading)),
                                  free_reading, .background = true, .silent = true});
    card->is_asked_for = true;
    return card;
}

static bool lacks_backup(ScuCards *self, const ScuGalleryItem *item)
{
    for (guint i = 0; i < item->paintings->len; i++) {
        const ScuFileSummary *summary = read_card(self, item->paintings->pdata[i])->summary;
        if (summary && !scu_is_backed_up(self->panel->editor, summary->fingerprint))
            return true;
    }
    return false;
}

json_object *scu_cards_describe(ScuCards *self, const ScuGalleryItem *item)
{
    const char *cover = item->paintings->pdata[0];
    const Card *card = read_card(self, cover);
    g_autofree char *details = details_of(item, card), *help = help_of(item);
    json_object *row = scu_json_format("{'path': %s, 'title': %s, 'details': %s, 'help': %s}",
                                       item->path, item->title, details, help);
    if (item->page_count > 0)
        scu_json_add(row, "{'stack': true}");
    if (scu_cards_is_damaged(self, item))
        scu_json_add(row, "{'damaged': true, 'help': %s}", card->failure);
    if (scu_is_sandboxed(self->panel->editor) && lacks_backup(self, item))
        scu_json_add(row, "{'warning': %s}", _("No backup"));
    if (card->summary)
        scu_json_add(row, "{'picture': {'path': %s, 'modified': %p}}", cover,
                     json_object_new_int64(card->status.modified));
    return row;
}

/* --- Pictures --- */

typedef struct {
    char *path;
    int width, height; /* of the painting */
    GBytes *screen_profile;
} Picture;

static GBytes *draw_picture(void *data, int *width, int *height,
                            G_GNUC_UNUSED ScuProgress *progress, GError **error)
{
    Picture *picture = data;
    double scale = fmin((double)*width / picture->width, (double)*height / picture->height);
    int side = MAX((int)(scale * MAX(picture->width, picture->height)), 1);
    g_autoptr(ScuFileSummary) summary = scu_file_summarize(picture->path, side, error);
    if (!summary)
        return NULL;
    *width = summary->thumbnail_width;
    *height = summary->thumbnail_height;
    size_t size = 0;
    uint8_t *rgba = g_bytes_unref_to_data(g_bytes_ref(summary->thumbnail), &size);
    scu_rgba_convert(rgba, size / 4, NULL, picture->screen_profile);
    return g_bytes_new_take(rgba, size);
}

static void free_picture(void *data)
{
    Picture *picture = data;
    g_free(picture->path);
    g_bytes_unref(picture->screen_profile);
    g_free(picture);
}

ScuThumbnail scu_cards_thumbnail(ScuCards *self, json_object *name)
{
    const char *path = scu_json_get_text(name, "path");
    Card *card = card_at(self, path);
    if (!card || !card->summary)
        return (ScuThumbnail){0};
    GBytes *profile = scu_editor_screen_profile(self->panel->editor);
    Picture picture = {g_strdup(path), card->summary->width, card->summary->height,
                       profile ? g_bytes_ref(profile) : NULL};
    return (ScuThumbnail){draw_picture, g_memdup2(&picture, sizeof picture), free_picture};
}
