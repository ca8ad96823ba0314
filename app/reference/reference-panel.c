#include "reference/reference-panel.h"

#include "canvas/pad.h"
#include "layers/thumbnail.h"
#include "tools/navigator.h"
#include "tools/pick-tool.h"
#include "widgets/choice.h"
#include "widgets/controls.h"
#include "widgets/dialogs.h"

enum { PAINTING, IMAGE };
enum { LEAST_WIDTH = 280, LEAST_HEIGHT = 180 };

G_DECLARE_FINAL_TYPE(StudioReferencePanel, studio_reference_panel, STUDIO, REFERENCE_PANEL, GtkBox)

struct _StudioReferencePanel {
    GtkBox parent;
    Studio *studio;
    GtkWidget *choice, *pick, *pages, *overview, *pad;
    ScuPoint grabbed; /* where the pointer took hold, within the panel */
};

G_DEFINE_FINAL_TYPE(StudioReferencePanel, studio_reference_panel, GTK_TYPE_BOX)

static Studio *image_studio(StudioReferencePanel *self)
{
    return studio_pad_studio(self->pad);
}

static void choose_tool(StudioReferencePanel *self)
{
    Studio *studio = image_studio(self);
    bool picks = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->pick));
    studio_use_tool(studio, picks ? studio_pick_tool_new(studio)
                                  : studio_navigator_new(studio, STUDIO_USE_PAN));
}

/* The eyedropper puts itself down for the brush, which has no business here. */
static void tool_changed(StudioReferencePanel *self)
{
    if (!STUDIO_TOOL_GET_CLASS(image_studio(self)->tool)->paints)
        return;
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->pick), FALSE);
    choose_tool(self);
}

static void show_page(StudioReferencePanel *self, int page)
{
    studio_choice_set_index(self->choice, page);
    gtk_stack_set_visible_child(GTK_STACK(self->pages), page == IMAGE ? self->pad : self->overview);
    gtk_widget_set_sensitive(self->pick, page == IMAGE);
}

static void image_opened(void *owner, json_object *reply)
{
    if (reply)
        show_page(owner, IMAGE);
}

static void open_image(void *owner, const char *path)
{
    StudioReferencePanel *self = owner;
    studio_settings_keep(self->studio->settings, "reference", json_object_new_string(path));
    studio_engine_run_then(image_studio(self)->engine, NULL,
                           studio_json("{'op': 'open', 'path': %s}", path), image_opened, self);
}

static void ask_for_image(StudioReferencePanel *self)
{
    studio_ask_to_open(self->studio, _("Reference Image"), studio_picture_filter(), false,
                       open_image, self);
}

static void choice_changed(StudioReferencePanel *self)
{
    if (studio_choice_index(self->choice) == PAINTING || studio_document(image_studio(self))) {
        show_page(self, studio_choice_index(self->choice));
        return;
    }
    show_page(self, PAINTING);
    g_autofree char *last = g_strdup(
        json_object_get_string(studio_settings_recall(self->studio->settings, "reference")));
    if (last && g_file_test(last, G_FILE_TEST_EXISTS))
        open_image(self, last);
    else
        ask_for_image(self);
}

/* --- Moving and resizing --- */

/* The gesture's own offsets are no use, since its widget moves with the drag. */
static ScuPoint pointer_in(GtkGesture *gesture, GtkWidget *space)
{
    ScuPoint at = {0};
    gtk_gesture_get_point(gesture,
                          gtk_gesture_single_get_current_sequence(GTK_GESTURE_SINGLE(gesture)),
                          &at.x, &at.y);
    gtk_widget_translate_coordinates(gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(gesture)),
                                     space, at.x, at.y, &at.x, &at.y);
    return at;
}

static void grabbed(GtkGesture *gesture, G_GNUC_UNUSED double x, G_GNUC_UNUSED double y,
                    StudioReferencePanel *self)
{
    GtkWidget *panel = GTK_WIDGET(self);
    ScuPoint at = pointer_in(gesture, gtk_widget_get_parent(panel));
    self->grabbed = (ScuPoint){at.x - gtk_widget_get_margin_start(panel),
                               at.y - gtk_widget_get_margin_top(panel)};
}

static void moved(GtkGesture *gesture, G_GNUC_UNUSED double dx, G_GNUC_UNUSED double dy,
                  StudioReferencePanel *self)
{
    GtkWidget *panel = GTK_WIDGET(self), *room = gtk_widget_get_parent(panel);
    ScuPoint at = pointer_in(gesture, room);
    int spare_x = gtk_widget_get_width(room) - gtk_widget_get_allocated_width(panel);
    int spare_y = gtk_widget_get_height(room) - gtk_widget_get_allocated_height(panel);
    gtk_widget_set_margin_start(panel, MAX(MIN((int)(at.x - self->grabbed.x), spare_x), 0));
    gtk_widget_set_margin_top(panel, MAX(MIN((int)(at.y - self->grabbed.y), spare_y), 0));
}

static void resized(GtkGesture *gesture, G_GNUC_UNUSED double dx, G_GNUC_UNUSED double dy,
                    StudioReferencePanel *self)
{
    const double grip = 10, most_share = 0.8;
    GtkWidget *room = self->studio->canvas;
    ScuPoint at = pointer_in(gesture, self->pages);
    gtk_widget_set_size_request(
        self->pages,
        (int)fmax(fmin(at.x + grip, most_share * gtk_widget_get_width(room)), LEAST_WIDTH),
        (int)fmax(fmin(at.y + grip, most_share * gtk_widget_get_height(room)), LEAST_HEIGHT));
}

static void on_drag(StudioReferencePanel *self, GtkWidget *handle, GCallback function,
                    const char *cursor)
{
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect(drag, "drag-begin", G_CALLBACK(grabbed), self);
    g_signal_connect(drag, "drag-update", function, self);
    gtk_widget_add_controller(handle, GTK_EVENT_CONTROLLER(drag));
    gtk_widget_set_cursor_from_name(handle, cursor);
}

static void add_header(StudioReferencePanel *self)
{
    static const StudioOption pages[] = {
        {N_("The Painting"), "brush"}, {N_("An Image"), "image"}, {0}};
    GtkWidget *header = studio_make_panel(self, _("Reference"));
    on_drag(self, gtk_widget_get_first_child(header), G_CALLBACK(moved), "grab");
    self->choice = studio_add(header, studio_choice_new(pages, PAINTING));
    self->pick = studio_add(header, studio_icon_toggle("pick", _("Pick a Colour")));
    studio_watch(studio_add(header, studio_icon_button("import", _("Choose an Image"))), "clicked",
                 ask_for_image, self);
    g_object_set(studio_add(header, studio_icon_button("close", _("Close"))), "action-name",
                 "studio.reference", NULL);
    studio_watch(self->choice, "changed", choice_changed, self);
    studio_watch(self->pick, "clicked", choose_tool, self);
}

static void studio_reference_panel_class_init(G_GNUC_UNUSED StudioReferencePanelClass *class)
{
}

static void studio_reference_panel_init(StudioReferencePanel *self)
{
    g_object_set(self, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_START, "margin-start", 12,
                 "margin-top", 12, NULL);
    studio_accept_files(GTK_WIDGET(self), open_image);
}

GtkWidget *studio_reference_panel_new(Studio *studio)
{
    StudioReferencePanel *self = g_object_new(studio_reference_panel_get_type(), NULL);
    self->studio = studio;
    add_header(self);
    self->pages = g_object_new(GTK_TYPE_STACK, "width-request", 320, "height-request", 230, NULL);
    self->overview = studio_thumbnail_new(studio, LEAST_WIDTH, LEAST_HEIGHT);
    self->pad = studio_pad_new(studio);
    gtk_stack_add_child(GTK_STACK(self->pages), self->overview);
    gtk_stack_add_child(GTK_STACK(self->pages), self->pad);
    GtkWidget *overlay =
        studio_add(self, g_object_new(GTK_TYPE_OVERLAY, "child", self->pages, NULL));

    GtkWidget *grip = studio_icon("grip");
    g_object_set(grip, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_END, "tooltip-text",
                 _("Resize"), NULL);
    gtk_widget_add_css_class(grip, "grip");
    on_drag(self, grip, G_CALLBACK(resized), "se-resize");
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), grip);

    studio_watch(image_studio(self), "tool-changed", tool_changed, self);
    choose_tool(self);
    show_page(self, PAINTING);
    return GTK_WIDGET(self);
}
