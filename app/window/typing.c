#include "window/typing.h"

struct StudioTyping {
    GtkWidget *canvas;
    StudioHost *host;
    GtkIMContext *method;
    bool is_active;
};

static StudioTyping *typing_of(void *object)
{
    return g_object_get_data(object, "typing");
}

/* Takes the value, and gives the reply. */
static json_object *send_to_tool(StudioHost *host, const char *request, json_object *value)
{
    ScuStudio *studio = studio_host_studio(host);
    if (studio)
        return scu_studio_send(studio, "text", request, value);
    json_object_put(value);
    return NULL;
}

static void insert(StudioHost *host, json_object *taken)
{
    json_object_put(send_to_tool(host, "insert", taken));
}

/* The input method */

static void committed(StudioTyping *self, const char *text)
{
    insert(self->host, scu_json_format("{'text': %s}", text));
}

static void preedit_changed(StudioTyping *self)
{
    g_autofree char *text = NULL;
    int caret = 0;
    gtk_im_context_get_preedit_string(self->method, &text, NULL, &caret);
    insert(self->host,
           scu_json_format("{'text': %s, 'composing': true, 'caret': %d}", text, caret));
}

static gboolean tell_surrounding(StudioTyping *self)
{
    g_autoptr(json_object) typing = send_to_tool(self->host, "typing", NULL);
    const char *before = scu_json_get_text(typing, "before");
    int length = before ? (int)strlen(before) : 0;
    if (before)
        gtk_im_context_set_surrounding_with_selection(self->method, before, length, length, length);
    return before != NULL;
}

/* It was told only of what lies before the caret. */
static gboolean delete_surrounding(StudioTyping *self, int offset, int count)
{
    if (offset + count == 0)
        insert(self->host, scu_json_format("{'erase': %d}", count));
    return offset + count == 0;
}

/* `typing` is the tool's description of that, or NULL. */
static void follow(StudioTyping *self, json_object *typing)
{
    bool is_active = typing && gtk_widget_get_root(self->canvas);
    if (is_active != self->is_active) {
        self->is_active = is_active;
        gtk_im_context_reset(self->method);
        (is_active ? gtk_im_context_focus_in : gtk_im_context_focus_out)(self->method);
    }
    double caret[4];
    if (is_active && scu_json_read_numbers(json_object_object_get(typing, "caret"), caret, 4))
        gtk_im_context_set_cursor_location(
            self->method,
            &(GdkRectangle){(int)caret[0], (int)caret[1], (int)caret[2], (int)caret[3]});
}

static void follow_tool(StudioTyping *self)
{
    g_autoptr(json_object) typing = send_to_tool(self->host, "typing", NULL);
    follow(self, typing);
}

static void panel_shown(GtkWidget *canvas, const char *name, json_object *description)
{
    StudioTyping *self = typing_of(canvas);
    json_object *typing = json_object_object_get(description, "typing");
    GtkRoot *root = gtk_widget_get_root(canvas);
    if (!g_str_equal(name, "text") || !root)
        return;
    if (typing && !self->is_active && !studio_is_for_typing(gtk_root_get_focus(root)))
        gtk_widget_grab_focus(canvas);
    follow(self, studio_is_for_typing(gtk_root_get_focus(root)) ? NULL : typing);
}

/* The tool is asked, since a key may come before its description does. */
bool studio_typing_filter(StudioTyping *self, GdkEvent *event)
{
    follow_tool(self);
    return self->is_active && gtk_im_context_filter_keypress(self->method, event);
}

void studio_typing_reset(StudioTyping *self)
{
    if (self->is_active)
        gtk_im_context_reset(self->method);
}

/* The clipboard */

static void pasted(GObject *clipboard, GAsyncResult *result, void *data)
{
    g_autoptr(StudioHost) host = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (text)
        insert(host, scu_json_format("{'text': %s}", text));
}

static void serve(GtkWidget *canvas, G_GNUC_UNUSED int id, json_object *request, StudioHost *host)
{
    const char *op = scu_json_get_text(request, "op");
    GdkClipboard *clipboard = gtk_widget_get_clipboard(canvas);
    if (g_str_equal(op, "copy-text"))
        gdk_clipboard_set_text(clipboard, scu_json_get_text(request, "text"));
    else if (g_str_equal(op, "paste-text"))
        gdk_clipboard_read_text_async(clipboard, NULL, pasted, g_object_ref(host));
}

/* Life */

static void canvas_realized(GtkWidget *canvas)
{
    gtk_im_context_set_client_widget(typing_of(canvas)->method, canvas);
}

static void canvas_unrealized(GtkWidget *canvas)
{
    follow(typing_of(canvas), NULL);
    gtk_im_context_set_client_widget(typing_of(canvas)->method, NULL);
}

static void free_typing(void *data)
{
    StudioTyping *self = data;
    g_signal_handlers_disconnect_by_data(self->method, self);
    g_object_unref(self->method);
    g_object_unref(self->host);
    g_free(self);
}

StudioTyping *studio_typing_new(GtkWidget *canvas, StudioHost *host)
{
    StudioTyping *self = g_new(StudioTyping, 1);
    *self = (StudioTyping){canvas, g_object_ref(host), gtk_im_multicontext_new()};
    g_object_set_data_full(G_OBJECT(canvas), "typing", self, free_typing);
    g_object_connect(self->method, "swapped-signal::commit", committed, self,
                     "swapped-signal::preedit-changed", preedit_changed, self,
                     "swapped-signal::retrieve-surrounding", tell_surrounding, self,
                     "swapped-signal::delete-surrounding", delete_surrounding, self, NULL);
    g_signal_connect(canvas, "realize", G_CALLBACK(canvas_realized), NULL);
    g_signal_connect(canvas, "unrealize", G_CALLBACK(canvas_unrealized), NULL);
    studio_watch(host, "panel", panel_shown, canvas);
    studio_watch(host, "request", serve, canvas);
    return self;
}
