#include "core/studio.h"

#include "color/hsv.h"
#include "tools/paint-tool.h"

#include <scumble/formats.h>

G_DEFINE_FINAL_TYPE(Studio, studio, G_TYPE_OBJECT)

const ScuDocument *studio_document(Studio *self)
{
    return studio_engine_document(self->engine);
}

const ScuLayer *studio_active_layer(Studio *self)
{
    const ScuDocument *document = studio_document(self);
    return document ? scu_document_find(document, scu_document_active(document)) : NULL;
}

void studio_settle(Studio *self)
{
    g_signal_emit_by_name(self, "settle");
    if (self->tool)
        studio_tool_commit(self->tool);
}

void studio_run(Studio *self, const char *command, ...)
{
    va_list values;
    va_start(values, command);
    json_object *json = studio_json_va(command, values);
    va_end(values);
    studio_settle(self);
    studio_engine_run(self->engine, json);
}

G_GNUC_PRINTF(3, 0)
static void say(Studio *self, const char *signal, const char *format, va_list values)
{
    g_autofree char *text = g_strdup_vprintf(format, values);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_signal_emit_by_name(self, signal, valid);
}

void studio_notice(Studio *self, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    say(self, "notice", format, values);
    va_end(values);
}

void studio_problem(Studio *self, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    say(self, "problem", format, values);
    va_end(values);
}

void studio_use_tool(Studio *self, StudioTool *tool)
{
    studio_settle(self);
    StudioTool *before = self->tool;
    self->tool = g_object_ref_sink(tool);
    g_signal_emit_by_name(self, "tool-changed");
    studio_redraw_overlay(self);
    g_clear_object(&before);
}

void studio_put_tool_down(Studio *self)
{
    if (!self->tool || G_OBJECT_TYPE(self->tool) != studio_paint_tool_get_type())
        studio_use_tool(self, studio_paint_tool_new(self));
}

void studio_redraw_overlay(Studio *self)
{
    g_signal_emit_by_name(self, "overlay-changed");
}

static bool is_among(const GArray *ids, ScuLayerId id)
{
    for (guint i = 0; i < ids->len; i++) {
        if (g_array_index(ids, ScuLayerId, i) == id)
            return true;
    }
    return false;
}

bool studio_layer_is_chosen(Studio *self, ScuLayerId id)
{
    const ScuDocument *document = studio_document(self);
    return is_among(self->chosen, id) || (document && id == scu_document_active(document));
}

json_object *studio_chosen_layers(Studio *self)
{
    if (self->chosen->len == 0)
        return studio_json("[%u]", scu_document_active(studio_document(self)));
    json_object *ids = json_object_new_array();
    for (guint i = 0; i < self->chosen->len; i++)
        json_object_array_add(ids,
                              json_object_new_int64(g_array_index(self->chosen, ScuLayerId, i)));
    return ids;
}

void studio_choose_layers(Studio *self, const ScuLayerId *ids, guint count)
{
    if (self->chosen->len == 0 && count <= 1)
        return;
    studio_settle(self);
    g_array_set_size(self->chosen, 0);
    g_array_append_vals(self->chosen, ids, count > 1 ? count : 0);
    g_signal_emit_by_name(self, "chosen-changed");
}

void studio_set_symmetry(Studio *self, ScuSymmetry symmetry)
{
    self->symmetry = symmetry;
    g_signal_emit_by_name(self, "symmetry-changed");
}

GBytes *studio_profile(Studio *self)
{
    const ScuDocument *document = studio_document(self);
    return document ? scu_document_canvas(document)->profile : NULL;
}

GdkRGBA studio_color_on_screen(Studio *self, ScuColor color)
{
    return studio_rgba(
        scu_color_convert(color, studio_profile(self->main_studio), self->screen_profile));
}

ScuColor studio_color_from_srgb(Studio *self, ScuColor color)
{
    return scu_color_convert(color, NULL, studio_profile(self->main_studio));
}

ScuColor studio_color_for_kit(Studio *self, ScuColor color)
{
    return scu_color_convert(color, studio_profile(self), studio_profile(self->main_studio));
}

static void document_changed(Studio *self)
{
    const ScuDocument *document = studio_document(self);
    if (!document)
        return;
    const ScuCanvas *canvas = scu_document_canvas(document);
    studio_view_set_canvas_size(self->view, canvas->width, canvas->height);
    if (canvas->profile != g_object_get_data(G_OBJECT(self), "profile")) {
        g_object_set_data_full(G_OBJECT(self), "profile",
                               canvas->profile ? g_bytes_ref(canvas->profile) : NULL,
                               (GDestroyNotify)g_bytes_unref);
        g_signal_emit_by_name(self, "profile-changed");
    }

    bool stands = is_among(self->chosen, scu_document_active(document));
    for (guint i = 0; stands && i < self->chosen->len; i++)
        stands = scu_document_find(document, g_array_index(self->chosen, ScuLayerId, i)) != NULL;
    if (!stands && self->chosen->len > 0) {
        g_array_set_size(self->chosen, 0);
        g_signal_emit_by_name(self, "chosen-changed");
    }
}

static void painting_opened(Studio *self)
{
    g_array_set_size(self->chosen, 0);
    studio_set_symmetry(self, (ScuSymmetry){SCU_SYMMETRY_NONE});
    document_changed(self);
    studio_view_fit(self->view);
}

static void view_changed(Studio *self)
{
    studio_engine_set_view(self->engine, studio_view_get(self->view));
}

static void pass_on_problem(Studio *self, const char *message)
{
    studio_problem(self, "%s", message);
}

static void adopt_screen_profile(Studio *self)
{
    const char *choice = studio_settings_text(self->settings, "screen-profile");
    g_clear_pointer(&self->screen_profile, g_bytes_unref);
    g_autoptr(GError) error = NULL;
    if (g_str_equal(choice, "display-p3"))
        self->screen_profile = g_bytes_ref(scu_profile_named(SCU_PROFILE_DISPLAY_P3));
    else if (g_path_is_absolute(choice) && !scu_profile_read(choice, &self->screen_profile, &error))
        studio_problem(self, _("The screen is taken to be sRGB. %s"), error->message);
    studio_engine_set_screen_profile(self->engine, self->screen_profile);
    g_signal_emit_by_name(self, "profile-changed");
}

void studio_follow_screen_profile(Studio *self)
{
    studio_watch(self->settings, "notify::screen-profile", adopt_screen_profile, self);
    adopt_screen_profile(self);
}

static Studio *make(GtkWindow *window, StudioSettings *settings, StudioKit *kit)
{
    Studio *self = g_object_new(studio_get_type(), NULL);
    self->window = window;
    self->main_studio = self;
    self->settings = g_object_ref(settings);
    self->kit = g_object_ref(kit);
    studio_put_tool_down(self);
    return self;
}

Studio *studio_new(GtkWindow *window, StudioSettings *settings)
{
    g_autoptr(StudioKit) kit = studio_kit_new(settings);
    Studio *self = make(window, settings, kit);
    studio_watch(settings, "failed", pass_on_problem, self);
    return self;
}

Studio *studio_new_beside(Studio *main_studio)
{
    Studio *self = make(main_studio->window, main_studio->settings, main_studio->kit);
    self->main_studio = main_studio;
    studio_watch(self, "problem", pass_on_problem, main_studio);
    studio_follow_screen_profile(self);
    return self;
}

void studio_stop(Studio *self)
{
    studio_settle(self);
    studio_engine_stop(self->engine);
}

static void finalize(GObject *object)
{
    Studio *self = STUDIO_STUDIO(object);
    g_clear_object(&self->tool);
    g_object_unref(self->actions);
    g_object_unref(self->engine);
    g_object_unref(self->view);
    g_object_unref(self->kit);
    g_object_unref(self->settings);
    g_array_unref(self->chosen);
    g_free(self->path);
    g_bytes_unref(self->screen_profile);
    G_OBJECT_CLASS(studio_parent_class)->finalize(object);
}

static void studio_class_init(StudioClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    static const struct {
        const char *name;
        guint strings;
    } signals[] = {{"notice", 1},        {"problem", 1},        {"report", 2},
                   {"tool-changed"},     {"overlay-changed"},   {"settle"},
                   {"chosen-changed"},   {"save-problem", 1},   {"brushes-changed", 1},
                   {"symmetry-changed"}, {"paintings-changed"}, {"profile-changed"}};
    GType type = G_TYPE_FROM_CLASS(class);
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        g_signal_new(signals[i].name, type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                     signals[i].strings, G_TYPE_STRING, G_TYPE_STRING);
    g_signal_new("touched", type, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled, NULL,
                 NULL, G_TYPE_BOOLEAN, 0);
}

static void studio_init(Studio *self)
{
    self->engine = studio_engine_new();
    self->view = studio_view_new();
    self->actions = g_simple_action_group_new();
    self->chosen = g_array_new(FALSE, FALSE, sizeof(ScuLayerId));
    studio_watch(self->engine, "opened", painting_opened, self);
    studio_watch(self->engine, "changed", document_changed, self);
    studio_watch(self->engine, "failed", pass_on_problem, self);
    studio_watch(self->view, "changed", view_changed, self);
}
