#include "interact/brushes/brushes.h"

#include "interact/brushes/files.h"
#include "interact/core/file-job.h"
#include "interact/core/file-names.h"
#include "interact/core/messages.h"

#include <stdatomic.h>

/* Listed as sets, under names that no set can have. */
static const char RECENT[] = "/recent", FAVORITES[] = "/favorites";

/* Part of each picture's name, so that an edited brush is drawn again. */
static atomic_int edition;

typedef struct {
    ScuPanel panel;
    char *search, *set;
    GStrv names; /* on show */
    json_object *sets, *rows;
    int listing; /* counts the lists, so that a front end knows when to scroll */
    ScuBrushOrigin origin;
    GArray *homes; /* of ScuChoice: the sets that a brush can be in, with the text of `sets` */
    int home;      /* of the brush in hand */
} Library;

static bool is_searching(const Library *self)
{
    return self->search && *self->search;
}

/* Enter takes the first, so a brush of just that name comes ahead of those that contain it. */
static GStrv search_for(const char *words)
{
    g_auto(GStrv) all = scu_library_names(NULL);
    GPtrArray *found = g_ptr_array_new();
    g_autofree char *folded_words = g_utf8_casefold(words, -1);
    g_autofree char *ending = g_strdelimit(g_strconcat("/", folded_words, NULL), " ", '-');
    int exact = 0;
    for (char **name = all; *name; name++) {
        g_autofree char *folded = g_utf8_casefold(*name, -1);
        g_autofree char *whole = g_strdelimit(g_strconcat("/", folded, NULL), " _", '-');
        if (g_str_has_suffix(whole, ending))
            g_ptr_array_insert(found, exact++, g_strdup(*name));
        else if (strstr(folded, folded_words) || g_str_match_string(words, *name, true))
            g_ptr_array_add(found, g_strdup(*name));
    }
    g_ptr_array_add(found, NULL);
    return (GStrv)g_ptr_array_free(found, false);
}

/* -1 if there is no such set. */
static int find_home(const Library *self, const char *set)
{
    int index = (int)self->homes->len - 1;
    while (index >= 0 && !g_str_equal(g_array_index(self->homes, ScuChoice, index).value, set))
        index--;
    return index;
}

static void describe_rows(Library *self)
{
    ScuKit *kit = scu_panel_kit(self);
    const char *in_hand = scu_brush_in_hand(self->panel.editor);
    g_auto(GStrv) favorites = scu_library_favorites();
    json_object_put(self->rows);
    self->rows = json_object_new_array();
    for (char **name = self->names; *name; name++) {
        g_autofree char *title = scu_library_title(*name);
        bool active = g_str_equal(*name, in_hand);
        json_object_array_add(
            self->rows,
            scu_json_format(
                "{'name': %s, 'title': %s, 'active': %i, 'favorite': %i, 'help': %s, "
                "'picture': {'name': %s, 'edition': %d}}",
                *name, title, active, g_strv_contains((const char *const *)favorites, *name),
                active ? scu_brush_description(scu_kit_brush(kit, scu_kit_mode(kit))) : NULL, *name,
                edition));
    }
    self->origin = scu_library_origin(in_hand);
    g_autofree char *home = scu_brush_set_of(in_hand);
    self->home = find_home(self, home);
    scu_panel_changed(self);
}

static void list_brushes(void *panel)
{
    Library *self = panel;
    g_strfreev(self->names);
    self->names = is_searching(self)                  ? search_for(self->search)
                  : g_str_equal(self->set, RECENT)    ? scu_library_recents()
                  : g_str_equal(self->set, FAVORITES) ? scu_library_favorites()
                                                      : scu_library_names(self->set);
    self->listing++;
    describe_rows(self);
}

static void list_sets(Library *self)
{
    json_object_put(self->sets);
    self->sets = scu_json_format("[{'name': %s, 'title': %s}, {'name': %s, 'title': %s}]", RECENT,
                                 _("Recent"), FAVORITES, _("Favourites"));
    g_auto(GStrv) sets = scu_library_sets();
    g_array_set_size(self->homes, 0);
    for (char **set = sets; *set; set++) {
        g_autofree char *title = scu_library_title(*set);
        json_object *item = scu_json_format("{'name': %s, 'title': %s}", *set, title);
        json_object_array_add(self->sets, item);
        ScuChoice home = {scu_json_get_text(item, "title"),
                          .value = scu_json_get_text(item, "name")};
        g_array_append_val(self->homes, home);
    }
}

static void show_set(Library *self, const char *set)
{
    g_autofree char *before = self->set;
    self->set = g_strdup(set);
    g_clear_pointer(&self->search, g_free);
    list_brushes(self);
}

void scu_library_show_set(ScuEditor *editor, const char *set)
{
    show_set(scu_panel_get(editor, &scu_library_panel), set);
}

/* Turns to the set of the brush in hand, unless that is on show already. */
static void follow_kit(Library *self)
{
    const char *name = scu_brush_in_hand(self->panel.editor);
    g_autofree char *set = scu_brush_set_of(name);
    if (self->names && g_strv_contains((const char *const *)self->names, name))
        describe_rows(self);
    else
        show_set(self, set);
}

static void opened(void *panel)
{
    Library *self = panel;
    list_sets(self);
    if (self->set)
        show_set(self, self->set);
    follow_kit(self);
}

static void on_event(void *panel, ScuEvent event)
{
    Library *self = panel;
    edition += event == SCU_EVENT_LIBRARY;
    if (!self->panel.is_open)
        return;
    if (event == SCU_EVENT_LIBRARY) {
        list_sets(self);
        list_brushes(self);
    }
    bool set_is_gone = *self->set != '/' && find_home(self, self->set) < 0;
    if (event != SCU_EVENT_LIBRARY || set_is_gone)
        follow_kit(self);
}

/* --- Requests --- */

static json_object *choose_set(void *panel, json_object *name)
{
    if (name)
        show_set(panel, json_object_get_string(name));
    return NULL;
}

static json_object *choose_brush(void *panel, json_object *name)
{
    ScuEditor *editor = scu_panel_editor(panel);
    if (g_strcmp0(json_object_get_string(name), scu_brush_in_hand(editor)) == 0)
        scu_panel_open(editor, &scu_brush_editor);
    else if (name)
        scu_choose_brush(editor, json_object_get_string(name));
    return NULL;
}

static json_object *toggle_favorite(void *panel, json_object *name)
{
    g_auto(GStrv) favorites = scu_library_favorites();
    const char *brush = name ? json_object_get_string(name) : "";
    g_autoptr(GError) error = NULL;
    if (!scu_library_set_favorite(brush, !g_strv_contains((const char *const *)favorites, brush),
                                  &error))
        scu_show_problem(scu_panel_editor(panel), "%s", error->message);
    describe_rows(panel);
    return NULL;
}

static json_object *take_first_found(void *panel, G_GNUC_UNUSED json_object *arguments)
{
    Library *self = panel;
    if (is_searching(self) && self->names[0] &&
        scu_choose_brush(self->panel.editor, self->names[0]))
        scu_panel_close(self);
    return NULL;
}

static const ScuPanelRequest requests[] = {
    {"choose-set", choose_set},
    {"choose", choose_brush},
    {"favorite", toggle_favorite},
    {"enter", take_first_found},
    {0},
};

/* --- Controls --- */

static void export_sheet_to(void *panel, const char *chosen)
{
    Library *self = panel;
    json_object *names = json_object_new_array();
    for (char **name = self->names; *name; name++)
        json_object_array_add(names, json_object_new_string(*name));
    g_autoptr(json_object) command = scu_json_format("{'op': 'brush.sheet', 'brushes': %p}", names);
    if (scu_add_output(self->panel.editor, command, chosen, ".png"))
        scu_run_file_job(
            self->panel.editor,
            (ScuFileJob){_("Exporting…"), scu_json_format("[%p]", g_steal_pointer(&command))});
}

static void menu_item_chosen(void *panel, const ScuControl *control)
{
    static const struct {
        const char *name;
        void (*run)(ScuEditor *editor);
    } items[] = {{"duplicate", scu_duplicate_brush},
                 {"rename", scu_ask_to_rename_brush},
                 {"export", scu_ask_to_export_brush},
                 {"reset", scu_ask_to_remove_brush},
                 {"delete", scu_ask_to_remove_brush}};
    for (size_t i = 0; i < G_N_ELEMENTS(items); i++) {
        if (g_str_equal(items[i].name, control->name))
            items[i].run(scu_panel_editor(panel));
    }
}

static void ask_for_sheet(void *panel)
{
    scu_ask_for_file(scu_panel_editor(panel),
                     &(ScuFileQuestion){SCU_FILE_TO_SAVE, _("Export a Sheet of These Brushes"),
                                        _("Brushes.png"), .answer = export_sheet_to, panel});
}

static bool is_own(void *panel)
{
    return ((Library *)panel)->origin == SCU_BRUSH_OWN;
}

static bool is_edited(void *panel)
{
    return ((Library *)panel)->origin == SCU_BRUSH_EDITED;
}

static bool has_brushes(void *panel)
{
    return ((Library *)panel)->names[0] != NULL;
}

static bool is_empty(void *panel)
{
    return !has_brushes(panel);
}

static void offer_homes(void *panel, ScuControl *control)
{
    control->title = is_own(panel) ? N_("Move to") : N_("Copy to");
    control->choices = (ScuChoice *)((Library *)panel)->homes->data;
}

static void change_home(void *panel)
{
    Library *self = panel;
    g_autofree char *set = g_strdup(g_array_index(self->homes, ScuChoice, self->home).value);
    scu_move_brush(self->panel.editor, set);
}

static bool shows_empty_set(void *panel)
{
    Library *self = panel;
    return !is_searching(self) && *self->set != '/' && is_empty(self);
}

static void remove_set(void *panel)
{
    g_autofree char *set = g_strdup(((Library *)panel)->set);
    scu_remove_set(scu_panel_editor(panel), set);
}

/* A new string: the set on show if it is one of the painter's own, or else one for their brushes.
 */
static char *set_for_new_brush(ScuEditor *editor)
{
    Library *self = scu_panel_get(editor, &scu_library_panel);
    bool shows_own = self->panel.is_open && !is_searching(self) && *self->set != '/' &&
                     (is_empty(self) || scu_library_origin(self->names[0]) == SCU_BRUSH_OWN);
    return g_strdup(shows_own ? self->set : _("My Brushes"));
}

static void make_brush(ScuEditor *editor)
{
    g_autofree char *set = set_for_new_brush(editor);
    scu_make_brush(editor, set);
}

static void make_shape_brush(ScuEditor *editor)
{
    g_autofree char *set = set_for_new_brush(editor);
    scu_make_brush_of_selection(editor, set, false);
}

static void make_color_brush(ScuEditor *editor)
{
    g_autofree char *set = set_for_new_brush(editor);
    scu_make_brush_of_selection(editor, set, true);
}

static const ScuControl new_menu[] = {
    SCU_ITEM("new-brush"),
    SCU_ITEM("brush-from-selection"),
    SCU_ITEM("stamp-from-selection"),
    SCU_SEPARATOR,
    SCU_ITEM("new-brush-set"),
    SCU_ITEM("import-brushes"),
    {0},
};

static const ScuControl menu[] = {
    {"duplicate", SCU_CONTROL_BUTTON, N_("Duplicate"), "duplicate"},
    {"rename", SCU_CONTROL_BUTTON, N_("Rename…"), "text", .enabled = is_own},
    {"home", SCU_CONTROL_DROP_DOWN, .offset = offsetof(Library, home), .changed = change_home,
     .adapt = offer_homes},
    {"export", SCU_CONTROL_BUTTON, N_("Export…"), "export"},
    {"reset", SCU_CONTROL_BUTTON, N_("Reset…"), "reset", .enabled = is_edited},
    {"delete", SCU_CONTROL_BUTTON, N_("Delete…"), "trash", .enabled = is_own},
    SCU_SEPARATOR,
    {"sheet", SCU_CONTROL_BUTTON, N_("Export a Sheet of These Brushes…"), "image",
     .changed = ask_for_sheet, .enabled = has_brushes},
    {"remove-set", SCU_CONTROL_BUTTON, N_("Remove This Empty Set"), "remove", .changed = remove_set,
     .visible = shows_empty_set},
    {0},
};

static const ScuControl controls[] = {
    {"search", SCU_CONTROL_TEXT, N_("Search"), .offset = offsetof(Library, search),
     .changed = list_brushes},
    {"edit-brush", SCU_CONTROL_ACTION},
    {"new", SCU_CONTROL_MENU, N_("New Brushes"), "add", .members = new_menu},
    {"more", SCU_CONTROL_MENU, N_("More for This Brush"), "more", .members = menu},
    {"nothing", SCU_CONTROL_LABEL, N_("No brushes here"), .visible = is_empty},
    {0},
};

static void describe(void *panel, json_object *description)
{
    Library *self = panel;
    scu_json_add(description, "{'set': %s, 'listing': %d}", is_searching(self) ? NULL : self->set,
                 self->listing);
    json_object_object_add(description, "sets", json_object_get(self->sets));
    json_object_object_add(description, "rows", json_object_get(self->rows));
}

static ScuThumbnail thumbnail(G_GNUC_UNUSED void *panel, json_object *picture)
{
    const char *name = scu_json_get_text(picture, "name");
    return name ? scu_brush_thumbnail(NULL, name) : (ScuThumbnail){0};
}

static void init(void *panel)
{
    ((Library *)panel)->homes = g_array_new(true, true, sizeof(ScuChoice));
}

static void clear(void *panel)
{
    Library *self = panel;
    g_free(self->set);
    g_strfreev(self->names);
    g_array_unref(self->homes);
    json_object_put(self->sets);
    json_object_put(self->rows);
}

const ScuPanelClass scu_library_panel = {
    "brushes",
    N_("Brushes"),
    SCU_PLACE_RIGHT,
    sizeof(Library),
    .controls = controls,
    .requests = requests,
    .init = init,
    .clear = clear,
    .opened = opened,
    .events = SCU_EVENT_BRUSH | SCU_EVENT_LIBRARY,
    .on_event = on_event,
    .changed = menu_item_chosen,
    .describe = describe,
    .thumbnail = thumbnail,
};

const ScuAction scu_brush_actions[] = {
    {"brushes", N_("Brush Library"), "brush", "<Shift>b", .panel = &scu_library_panel},
    {"edit-brush", N_("Edit This Brush"), "sliders", .panel = &scu_brush_editor},
    {"new-brush", N_("New Brush"), "brush", .run = make_brush},
    {"brush-from-selection", N_("Brush from the Selection"), "lasso", .run = make_shape_brush,
     .enabled = scu_editor_has_selection},
    {"stamp-from-selection", N_("Colour Stamp from the Selection"), "image",
     .run = make_color_brush, .enabled = scu_editor_has_selection},
    {"new-brush-set", N_("New Set…"), "group", .run = scu_ask_for_new_set},
    {"import-brushes", N_("Import Brushes"), "import", .run = scu_ask_to_import_brushes},
    {"paper", N_("Paper…"), "paper", .panel = &scu_paper_panel},
    {0},
};
