#include "files/clipboard.h"

G_DECLARE_FINAL_TYPE(StudioOffer, studio_offer, STUDIO, OFFER, GdkContentProvider)

struct _StudioOffer {
    GdkContentProvider parent;
    StudioHost *host;
};

G_DEFINE_FINAL_TYPE(StudioOffer, studio_offer, GDK_TYPE_CONTENT_PROVIDER)

static void sent(GObject *stream, GAsyncResult *result, void *data)
{
    g_autoptr(GTask) task = data;
    GError *error = NULL;
    if (g_output_stream_splice_finish(G_OUTPUT_STREAM(stream), result, &error) >= 0)
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

/* The task's data is the stream to write to. */
static void send_png(void *task, GBytes *png)
{
    g_autoptr(GInputStream) source =
        png ? g_memory_input_stream_new_from_bytes(png) : g_memory_input_stream_new();
    g_output_stream_splice_async(g_task_get_task_data(task), source, G_OUTPUT_STREAM_SPLICE_NONE,
                                 G_PRIORITY_DEFAULT, g_task_get_cancellable(task), sent, task);
}

static void write_async(GdkContentProvider *provider, G_GNUC_UNUSED const char *mime_type,
                        GOutputStream *stream, G_GNUC_UNUSED int priority,
                        GCancellable *cancellable, GAsyncReadyCallback callback, void *data)
{
    GTask *task = g_task_new(provider, cancellable, callback, data);
    g_task_set_task_data(task, g_object_ref(stream), g_object_unref);
    ScuStudio *studio = studio_host_studio(STUDIO_OFFER(provider)->host);
    if (studio)
        scu_studio_encode_copy(studio, send_png, task);
    else
        send_png(task, NULL);
}

static gboolean write_finish(G_GNUC_UNUSED GdkContentProvider *provider, GAsyncResult *result,
                             GError **error)
{
    return g_task_propagate_boolean(G_TASK(result), error);
}

static GdkContentFormats *ref_formats(G_GNUC_UNUSED GdkContentProvider *provider)
{
    return gdk_content_formats_new((const char *[]){"image/png"}, 1);
}

static void finalize(GObject *object)
{
    g_object_unref(STUDIO_OFFER(object)->host);
    G_OBJECT_CLASS(studio_offer_parent_class)->finalize(object);
}

static void studio_offer_class_init(StudioOfferClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GDK_CONTENT_PROVIDER_CLASS(class)->ref_formats = ref_formats;
    GDK_CONTENT_PROVIDER_CLASS(class)->write_mime_type_async = write_async;
    GDK_CONTENT_PROVIDER_CLASS(class)->write_mime_type_finish = write_finish;
}

static void studio_offer_init(G_GNUC_UNUSED StudioOffer *self)
{
}

static bool holds_offer(GdkClipboard *clipboard)
{
    return STUDIO_IS_OFFER(gdk_clipboard_get_content(clipboard));
}

void studio_offer_copy(GdkClipboard *clipboard, StudioHost *host)
{
    g_autoptr(StudioOffer) offer = g_object_new(studio_offer_get_type(), NULL);
    offer->host = g_object_ref(host);
    gdk_clipboard_set_content(clipboard, GDK_CONTENT_PROVIDER(offer));
}

/* --- Quitting --- */

typedef struct {
    GdkClipboard *clipboard;
    GSourceOnceFunc then;
    void *data;
    guint timer; /* 0 once it has run out */
} Handover;

static void end_handover(void *data)
{
    Handover *handover = data;
    handover->timer = 0;
    /* GTK stores the clipboard again as it shuts down, when the offer could give nothing. */
    if (holds_offer(handover->clipboard))
        gdk_clipboard_set_content(handover->clipboard, NULL);
    g_idle_add_once(handover->then, handover->data);
}

static void stored(GObject *clipboard, GAsyncResult *result, void *data)
{
    g_autofree Handover *handover = data;
    gdk_clipboard_store_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (handover->timer) {
        g_source_remove(handover->timer);
        end_handover(handover);
    }
}

void studio_store_clipboard(GdkClipboard *clipboard, GSourceOnceFunc then, void *data)
{
    enum { PATIENCE_MS = 15000 }; /* with a manager that never answers */
    if (!holds_offer(clipboard)) {
        g_idle_add_once(then, data);
        return;
    }
    Handover *handover = g_new(Handover, 1);
    *handover =
        (Handover){clipboard, then, data, g_timeout_add_once(PATIENCE_MS, end_handover, handover)};
    gdk_clipboard_store_async(clipboard, G_PRIORITY_DEFAULT, NULL, stored, handover);
}

/* --- Pasting. Each of these takes a reference to the host, and the first the image too. --- */

static void paste_image(StudioHost *host, GBytes *image)
{
    if (studio_host_studio(host))
        scu_studio_paste(studio_host_studio(host), image);
    g_bytes_unref(image);
    g_object_unref(host);
}

static void paste_nothing(StudioHost *host)
{
    paste_image(host, g_bytes_new(NULL, 0));
}

static void image_read(GObject *sink, GAsyncResult *result, void *host)
{
    if (g_output_stream_splice_finish(G_OUTPUT_STREAM(sink), result, NULL) < 0)
        paste_nothing(host);
    else
        paste_image(host, g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(sink)));
}

static void image_offered(GObject *clipboard, GAsyncResult *result, void *host)
{
    g_autoptr(GInputStream) source =
        gdk_clipboard_read_finish(GDK_CLIPBOARD(clipboard), result, NULL, NULL);
    if (!source) {
        paste_nothing(host);
        return;
    }
    g_autoptr(GOutputStream) sink = g_memory_output_stream_new_resizable();
    g_output_stream_splice_async(
        sink, source, G_OUTPUT_STREAM_SPLICE_CLOSE_SOURCE | G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET,
        G_PRIORITY_DEFAULT, NULL, image_read, host);
}

static void file_read(GObject *clipboard, GAsyncResult *result, void *host)
{
    const GValue *value = gdk_clipboard_read_value_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    const char *path = value ? g_file_peek_path(g_value_get_object(value)) : NULL;
    if (!path || !studio_host_studio(host)) {
        paste_nothing(host);
        return;
    }
    scu_studio_drop(studio_host_studio(host), path);
    g_object_unref(host);
}

void studio_paste(GdkClipboard *clipboard, StudioHost *host)
{
    const char *image_types[] = {"image/png", "image/tiff", "image/webp", "image/jpeg", NULL};
    g_autoptr(GdkContentFormats) images =
        gdk_content_formats_new(image_types, G_N_ELEMENTS(image_types) - 1);
    GdkContentFormats *offered = gdk_clipboard_get_formats(clipboard);
    g_object_ref(host);
    if (holds_offer(clipboard))
        paste_image(host, NULL);
    else if (gdk_content_formats_match(images, offered))
        gdk_clipboard_read_async(clipboard, image_types, G_PRIORITY_DEFAULT, NULL, image_offered,
                                 host);
    else if (gdk_content_formats_contain_gtype(offered, G_TYPE_FILE))
        gdk_clipboard_read_value_async(clipboard, G_TYPE_FILE, G_PRIORITY_DEFAULT, NULL, file_read,
                                       host);
    else
        paste_nothing(host);
}
