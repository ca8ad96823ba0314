#include "interact/gallery/gallery.h"

#include "base/files.h"
#include "interact/core/file-names.h"
#include "interact/core/sandbox.h"
#include "interact/files/backups.h"
#include "interact/files/forms.h"
#include "interact/files/importing.h"
#include "interact/files/listing.h"
#include "interact/files/painting-file.h"
#include "interact/files/paintings.h"
#include "interact/gallery/card-actions.h"

#include <scumble/formats.h>

/* A file is read only once its card is asked for. */
typedef struct {
    ScuFileStatus status;
    bool is_asked_for;
    ScuFileSummary *summary;
    char *failure;
} Card;

typedef struct {
    ScuPanel panel;
    GStrv paths;
    GHashTable *cards; /* by path */
    int revision;
    char *chosen; /* the path that the menu is for */
} Gallery;

static void free_card(void *data)
{
    Card *card = data;
    g_clear_pointer(&card->summary, scu_file_summary_free);
    g_free(card->failure);
    g_free(card);
}

static void cards_changed(Gallery *self)
{
    self->revision++;
    scu_panel_changed(self);
}

/* What is known of a file stands for as long as the file is unchanged. */
static void list_paintings(Gallery *self)
{
    g_autoptr(GHashTable) before = self->cards;
    g_auto(GStrv) keys_before G_GNUC_UNUSED = self->paths;
    self->paths = scu_listed_paintings(self->panel.editor);
    self->cards = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_card);
    for (char **path = self->paths; *path; path++) {
        ScuFileStatus status = {0};
        scu_path_status(*path, &status);
        Card *card = before ? g_hash_table_lookup(before, *path) : NULL;
        if (card && scu_is_unchanged_file(&card->status, &status))
            g_hash_table_steal(before, *path);
        else
            card = g_memdup2(&(Card){status}, sizeof *card);
        g_hash_table_insert(self->cards, *path, card);
    }
    cards_changed(self);
}

static void on_event(void *panel, G_GNUC_UNUSED ScuEvent event)
{
    Gallery *self = panel;
    bool shows = scu_painting_file_of(self->panel.editor)->in_gallery;
    if (shows)
        list_paintings(self);
    scu_panel_set_open(panel, shows);
}

static void clear(void *panel)
{
    Gallery *self = panel;
    g_clear_pointer(&self->cards, g_hash_table_unref);
    g_strfreev(self->paths);
    g_free(self->chosen);
}

static void describe(void *panel, json_object *description)
{
    Gallery *self = panel;
    scu_json_add(description, "{'count': %u, 'revision': %d}", g_strv_length(self->paths),
                 self->revision);
}

/* --- Cards --- */

typedef struct {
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

static void summarized(void *panel, void *data, const GError *error)
{
    Gallery *self = panel;
    Reading *reading = data;
    Card *card = g_hash_table_lookup(self->cards, reading->path);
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

static json_object *describe_card(Gallery *self, const char *path)
{
    Card *card = g_hash_table_lookup(self->cards, path);
    if (!card->is_asked_for)
        scu_engine_post(scu_editor_engine(self->panel.editor),
                        &(ScuJob){summarize, summarized, self,
                                  g_memdup2(&(Reading){g_strdup(path)}, sizeof(Reading)),
                                  free_reading, .background = true, .silent = true});
    card->is_asked_for = true;

    g_autofree char *title = scu_file_stem(path), *where = g_filename_display_name(path);
    json_object *row = scu_json_format("{'path': %s, 'title': %s, 'details': '', 'help': %s}", path,
                                       title, scu_is_kept_elsewhere(path) ? where : title);
    const ScuFileSummary *summary = card->summary;
    if (card->failure)
        scu_json_add(row, "{'damaged': true, 'details': %s, 'help': %s}", _("Cannot be read"),
                     card->failure);
    if (!summary)
        return row;
    ScuEditor *editor = self->panel.editor;
    if (scu_is_sandboxed(editor) && !scu_is_backed_up(editor, summary->fingerprint))
        scu_json_add(row, "{'warning': %s}", _("No backup"));
    g_autofree char *details =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%d × %d · %d layer", "%d × %d · %d layers",
                                    summary->layer_count),
                        summary->width, summary->height, summary->layer_count);
    scu_json_add(row, "{'details': %s, 'picture': {'path': %s, 'modified': %p}}", details, path,
                 json_object_new_int64(card->status.modified));
    return row;
}

static json_object *describe_rows(void *panel, json_object *range)
{
    Gallery *self = panel;
    int count = (int)g_strv_length(self->paths);
    int first = CLAMP(scu_json_get_int(range, "first"), 0, count);
    json_object *rows = json_object_new_array();
    for (int i = 0; i < MIN(scu_json_get_int(range, "count"), count - first); i++)
        json_object_array_add(rows, describe_card(self, self->paths[first + i]));
    return rows;
}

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

static Card *card_at(Gallery *self, const char *path)
{
    return path ? g_hash_table_lookup(self->cards, path) : NULL;
}

static ScuThumbnail thumbnail(void *panel, json_object *name)
{
    Gallery *self = panel;
    const char *path = scu_json_get_text(name, "path");
    Card *card = card_at(self, path);
    if (!card || !card->summary)
        return (ScuThumbnail){0};
    GBytes *profile = scu_editor_screen_profile(self->panel.editor);
    Picture picture = {g_strdup(path), card->summary->width, card->summary->height,
                       profile ? g_bytes_ref(profile) : NULL};
    return (ScuThumbnail){draw_picture, g_memdup2(&picture, sizeof picture), free_picture};
}

/* --- What the painter does --- */

static json_object *choose_card(void *panel, json_object *path)
{
    Gallery *self = panel;
    g_free(self->chosen);
    self->chosen = g_strdup(json_object_get_string(path));
    scu_panel_changed(self);
    return NULL;
}

static json_object *open_card(void *panel, json_object *path)
{
    if (card_at(panel, json_object_get_string(path)))
        scu_open_painting(((ScuPanel *)panel)->editor, json_object_get_string(path));
    return NULL;
}

static bool has_choice(void *panel)
{
    return card_at(panel, ((Gallery *)panel)->chosen) != NULL;
}

static bool is_damaged(void *panel)
{
    return has_choice(panel) && card_at(panel, ((Gallery *)panel)->chosen)->failure;
}

static bool is_sound(void *panel)
{
    return !is_damaged(panel);
}

static bool is_elsewhere(void *panel)
{
    return has_choice(panel) && scu_is_kept_elsewhere(((Gallery *)panel)->chosen);
}

static void share(ScuEditor *editor, const char *path)
{
    scu_open_export_form_for(editor, &scu_share_form, path);
}

static void export_timelapse(ScuEditor *editor, const char *path)
{
    scu_open_export_form_for(editor, &scu_timelapse_form, path);
}

static void item_chosen(void *panel, const ScuControl *control)
{
    static const struct {
        const char *name;
        void (*act)(ScuEditor *editor, const char *path);
    } items[] = {
        {"rescue", scu_rescue_painting},       {"rename", scu_ask_to_rename_painting},
        {"duplicate", scu_duplicate_painting}, {"share", share},
        {"timelapse", export_timelapse},       {"forget", scu_unlist_painting},
        {"trash", scu_trash_painting},         {"back-up", scu_back_up_painting},
    };
    Gallery *self = panel;
    for (size_t i = 0; i < G_N_ELEMENTS(items); i++) {
        if (g_str_equal(control->name, items[i].name) && has_choice(self))
            items[i].act(self->panel.editor, self->chosen);
    }
}

static void import_file(void *editor, const char *path)
{
    scu_drop_file(editor, path);
}

static void ask_for_files(void *panel)
{
    scu_ask_for_pictures(((ScuPanel *)panel)->editor, SCU_FILES_TO_OPEN, _("Import"), import_file,
                         ((ScuPanel *)panel)->editor);
}

static void ask_for_backups(void *panel)
{
    ScuEditor *editor = ((ScuPanel *)panel)->editor;
    scu_ask_for_file(
        editor, &(ScuFileQuestion){SCU_FILES_TO_OPEN, _("Restore a Backup"), NULL, _("Backups"),
                                   (const char *[]){&SCU_FILE_EXTENSION[1], "zip", NULL},
                                   import_file, editor});
}

static void back_up_all(void *panel)
{
    scu_back_up_gallery(((ScuPanel *)panel)->editor);
}

static bool has_paintings(void *panel)
{
    return ((Gallery *)panel)->paths[0] != NULL;
}

static void show_trash(void *panel)
{
    scu_panel_open(((ScuPanel *)panel)->editor, &scu_trash_form);
}

static const ScuControl card_items[] = {
    {"rescue", SCU_CONTROL_BUTTON, N_("Rescue What Can Be Read"), "reset", .visible = is_damaged},
    {"rename", SCU_CONTROL_BUTTON, N_("Rename…"), "text"},
    {"duplicate", SCU_CONTROL_BUTTON, N_("Duplicate"), "duplicate", .visible = is_sound},
    {"back-up", SCU_CONTROL_BUTTON, N_("Back Up"), "export", .visible = scu_panel_is_sandboxed},
    {"share", SCU_CONTROL_BUTTON, N_("Share a Copy…"), "export", .visible = is_sound},
    {"timelapse", SCU_CONTROL_BUTTON, N_("Export Time-Lapse…"), "history", .visible = is_sound},
    {"forget", SCU_CONTROL_BUTTON, N_("Remove from the Gallery"), "close", .visible = is_elsewhere},
    {"trash", SCU_CONTROL_BUTTON, N_("Move to the Trash"), "trash"},
    {0},
};

static const ScuControl menu_items[] = {
    {"show-trash", SCU_CONTROL_BUTTON, N_("Trash…"), "trash", .changed = show_trash,
     .visible = scu_panel_is_sandboxed},
    {"preferences", SCU_CONTROL_ACTION},
    {"shortcuts", SCU_CONTROL_ACTION},
    {"about", SCU_CONTROL_ACTION},
    {0},
};

static const ScuControl controls[] = {
    {"new", SCU_CONTROL_ACTION, N_("New Canvas"), "add", .labeled = true, SCU_ROLE_ACCEPT},
    {"import", SCU_CONTROL_BUTTON, N_("Import"), "import", .labeled = true,
     .changed = ask_for_files},
    {"back-up-all", SCU_CONTROL_BUTTON, N_("Back Up All"), "export", .labeled = true,
     .changed = back_up_all, .visible = scu_panel_is_sandboxed, .enabled = has_paintings},
    {"restore", SCU_CONTROL_BUTTON, N_("Restore"), "history", .labeled = true,
     .changed = ask_for_backups, .visible = scu_panel_is_sandboxed},
    {"menu", SCU_CONTROL_MENU, N_("Menu"), "more", .members = menu_items},
    {"card-menu", SCU_CONTROL_MENU, N_("More"), "more", .members = card_items},
    {0},
};

static const ScuPanelRequest requests[] = {
    {"rows", describe_rows}, {"choose", choose_card}, {"open", open_card}, {0}};

const ScuPanelClass scu_gallery_panel = {
    "gallery",
    N_("Gallery"),
    SCU_PLACE_PAGE,
    sizeof(Gallery),
    .controls = controls,
    .requests = requests,
    .clear = clear,
    .events = SCU_EVENT_GALLERY | SCU_EVENT_OPENED,
    .on_event = on_event,
    .changed = item_chosen,
    .describe = describe,
    .thumbnail = thumbnail,
};

const ScuAction scu_gallery_actions[] = {
    {"gallery", N_("Gallery"), "gallery", "<Control>w", scu_go_to_gallery},
    {"new", N_("New Canvas…"), "add", "<Control>n", .panel = &scu_new_canvas_form,
     .without_painting = true},
    {0},
};
