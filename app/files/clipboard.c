/* The session's clipboard, joined to the system's. A copy stays in the session, lossless; a PNG is
 * made of it only when another program asks. */
#include "files/clipboard.h"

#include "core/actions.h"
#include "files/exchange.h"

#include <scumble/edit.h>

G_DECLARE_FINAL_TYPE(StudioOffer, studio_offer, STUDIO, OFFER, GdkContentProvider)

struct _StudioOffer {
    GdkContentProvider parent;
    StudioEngine *engine;
};

G_DEFINE_FINAL_TYPE(StudioOffer, studio_offer, GDK_TYPE_CONTENT_PROVIDER)

typedef struct {
    GTask *task; /* its data is the stream to write to */
    GBytes *png;
} Request;

static bool encode(ScuSession *session, void *data, ScuProgress *progress, GError **error)
{
    Request *request = data;
    request->png = scu_session_clipboard_png(session, progress, error);
    return request->png != NULL;
}

static void sent(GObject *stream, GAsyncResult *result, void *data)
{
    g_autoptr(GTask) task = data;
    GError *error = NULL;
    if (g_output_stream_splice_finish(G_OUTPUT_STREAM(stream), result, &error) >= 0)
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

/* As the job's last step, so that the other program is answered even if the engine has stopped. */
static void answer(void *data)
{
    g_autofree Request *request = data;
    g_autoptr(GBytes) png = request->png ? request->png : g_bytes_new(NULL, 0);
    g_autoptr(GInputStream) source = g_memory_input_stream_new_from_bytes(png);
    g_output_stream_splice_async(g_task_get_task_data(request->task), source,
                                 G_OUTPUT_STREAM_SPLICE_NONE, G_PRIORITY_DEFAULT,
                                 g_task_get_cancellable(request->task), sent, request->task);
}

static void write_async(GdkContentProvider *provider, G_GNUC_UNUSED const char *mime_type,
                        GOutputStream *stream, G_GNUC_UNUSED int priority,
                        GCancellable *cancellable, GAsyncReadyCallback callback, void *data)
{
    Request request = {g_task_new(provider, cancellable, callback, data)};
    g_task_set_task_data(request.task, g_object_ref(stream), g_object_unref);
    studio_engine_post(
        STUDIO_OFFER(provider)->engine,
        &(StudioJob){encode, .data = g_memdup2(&request, sizeof request), answer, _("Copying…")});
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
    g_object_unref(STUDIO_OFFER(object)->engine);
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

static GdkClipboard *system_clipboard(Studio *studio)
{
    return gtk_widget_get_clipboard(GTK_WIDGET(studio->window));
}

/* The offer is made at once, so that a paste that follows on its heels finds it. */
static void copy_with(Studio *studio, const char *op, const char *notice)
{
    studio_run(studio, "{'op': %s}", op);
    g_autoptr(StudioOffer) offer = g_object_new(studio_offer_get_type(), NULL);
    offer->engine = g_object_ref(studio->engine);
    gdk_clipboard_set_content(system_clipboard(studio), GDK_CONTENT_PROVIDER(offer));
    studio_notice(studio, "%s", notice);
}

static void cut(Studio *studio)
{
    copy_with(studio, "clipboard.cut", _("Cut"));
}

static void copy(Studio *studio)
{
    copy_with(studio, "clipboard.copy", _("Copy"));
}

static void copy_all(Studio *studio)
{
    copy_with(studio, "clipboard.copy_all", _("Copy All Layers"));
}

/* --- Quitting --- */

typedef struct {
    Studio *studio;
    void (*then)(Studio *studio);
    guint timer; /* 0 once it has run out */
} Handover;

static void end_handover(Handover *handover)
{
    /* GTK stores the clipboard again as it shuts down, when the offer could give nothing. */
    GdkClipboard *clipboard = system_clipboard(handover->studio);
    if (STUDIO_IS_OFFER(gdk_clipboard_get_content(clipboard)))
        gdk_clipboard_set_content(clipboard, NULL);
    handover->then(handover->studio);
}

static void give_up(void *data)
{
    Handover *handover = data;
    handover->timer = 0;
    end_handover(handover);
}

static void stored(GObject *clipboard, GAsyncResult *result, void *data)
{
    g_autofree Handover *handover = data;
    gdk_clipboard_store_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (handover->timer) {
        g_source_remove(handover->timer);
        end_handover(handover);
    }
    g_object_unref(handover->studio);
}

void studio_store_clipboard(Studio *studio, void (*then)(Studio *studio))
{
    enum { PATIENCE_MS = 15000 }; /* with a manager that never answers */
    GdkClipboard *clipboard = system_clipboard(studio);
    if (!STUDIO_IS_OFFER(gdk_clipboard_get_content(clipboard))) {
        then(studio);
        return;
    }
    Handover *handover = g_new(Handover, 1);
    *handover =
        (Handover){g_object_ref(studio), then, g_timeout_add_once(PATIENCE_MS, give_up, handover)};
    gdk_clipboard_store_async(clipboard, G_PRIORITY_DEFAULT, NULL, stored, handover);
}

/* --- Pasting --- */

static bool paste_image(ScuSession *session, void *image, ScuProgress *progress, GError **error)
{
    return (!image || scu_session_clipboard_set_image(session, image, progress, error)) &&
           studio_call(session, studio_json("{'op': 'clipboard.paste', 'name': %s}", _("Pasted")),
                       NULL, NULL, error);
}

static void pasted(void *studio, G_GNUC_UNUSED void *data, const GError *error)
{
    if (!error && !studio_action_is_on(studio, "transform"))
        studio_activate(studio, "transform");
}

/* Takes the image, or with NULL pastes what the session has. */
static void post_paste(Studio *studio, GBytes *image)
{
    studio_put_tool_down(studio);
    studio_settle(studio);
    studio_engine_post(studio->engine, &(StudioJob){paste_image, pasted, studio, image,
                                                    (GDestroyNotify)g_bytes_unref, _("Pasting…")});
}

static void image_read(GObject *sink, GAsyncResult *result, void *data)
{
    g_autoptr(Studio) studio = data;
    g_autoptr(GError) error = NULL;
    if (g_output_stream_splice_finish(G_OUTPUT_STREAM(sink), result, &error) < 0)
        studio_problem(studio, "%s", error->message);
    else if (studio_document(studio))
        post_paste(studio, g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(sink)));
}

static void files_read(GObject *clipboard, GAsyncResult *result, void *data)
{
    g_autoptr(Studio) studio = data;
    const GValue *value = gdk_clipboard_read_value_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    const char *path = value ? g_file_peek_path(g_value_get_object(value)) : NULL;
    if (path)
        studio_insert_file(studio, path);
    else
        studio_problem(studio, _("Only files on this computer can be used."));
}

static void image_offered(GObject *clipboard, GAsyncResult *result, void *studio)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GInputStream) source =
        gdk_clipboard_read_finish(GDK_CLIPBOARD(clipboard), result, NULL, &error);
    if (!source) {
        studio_problem(studio, "%s", error->message);
        g_object_unref(studio);
        return;
    }
    g_autoptr(GOutputStream) sink = g_memory_output_stream_new_resizable();
    g_output_stream_splice_async(
        sink, source, G_OUTPUT_STREAM_SPLICE_CLOSE_SOURCE | G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET,
        G_PRIORITY_DEFAULT, NULL, image_read, studio);
}

static void paste(Studio *studio)
{
    const char *image_types[] = {"image/png", "image/tiff", "image/webp", "image/jpeg", NULL};
    GdkClipboard *clipboard = system_clipboard(studio);
    g_autoptr(GdkContentFormats) images =
        gdk_content_formats_new(image_types, G_N_ELEMENTS(image_types) - 1);
    GdkContentFormats *offered = gdk_clipboard_get_formats(clipboard);
    if (STUDIO_IS_OFFER(gdk_clipboard_get_content(clipboard)))
        post_paste(studio, NULL);
    else if (gdk_content_formats_match(images, offered))
        gdk_clipboard_read_async(clipboard, image_types, G_PRIORITY_DEFAULT, NULL, image_offered,
                                 g_object_ref(studio));
    else if (gdk_content_formats_contain_gtype(offered, G_TYPE_FILE))
        gdk_clipboard_read_value_async(clipboard, G_TYPE_FILE, G_PRIORITY_DEFAULT, NULL, files_read,
                                       g_object_ref(studio));
    else
        studio_problem(studio, _("There is no picture on the clipboard."));
}

const StudioAction studio_clipboard_actions[] = {
    {"cut", N_("Cut"), "cut", "<Control>x", cut},
    {"copy", N_("Copy"), "duplicate", "<Control>c", copy},
    {"copy-all", N_("Copy All Layers"), "layers", "<Control><Shift>c", copy_all},
    {"paste", N_("Paste"), "paste", "<Control>v", paste},
    {0},
};
