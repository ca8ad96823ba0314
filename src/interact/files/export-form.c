#include "document/page.h"
#include "edit/export-copy.h"
#include "formats/press.h"
#include "interact/files/export-colors.h"
#include "interact/files/exporting.h"
#include "interact/files/forms.h"
#include "interact/files/painting-file.h"

#include <scumble/formats.h>

enum { MOST_FORMATS = 32, USUAL_QUALITY = 92 };

#define EXPORT_BUTTON(function)                                                                    \
    {                                                                                              \
        "export", SCU_CONTROL_BUTTON, N_("Export…"), .role = SCU_ROLE_ACCEPT,                      \
                                                     .changed = (function)                         \
    }

void scu_close_form(void *form, G_GNUC_UNUSED ScuEvent event)
{
    scu_panel_close(form);
}

/* --- Pictures and animations --- */

typedef struct {
    ScuColorForm base;
    const ScuFormatInfo *formats[MOST_FORMATS];
    ScuChoice choices[MOST_FORMATS + 1];
    int format;
    double scale, quality;
    bool transparent, deep, lossless, pages, trims, has_press;
    char *size;
} PictureForm;

static bool is_animated(const PictureForm *self)
{
    return self->base.panel.class == &scu_animation_form;
}

static const char *op_of(const PictureForm *self)
{
    return is_animated(self) ? "export.animation" : "export";
}

static bool can(const PictureForm *self, unsigned abilities)
{
    return (self->formats[self->format]->abilities & abilities) == abilities;
}

static bool is_flat(void *form)
{
    return !can(form, SCU_FORMAT_LAYERS);
}

static bool offers_transparency(void *form)
{
    return is_flat(form) && can(form, SCU_FORMAT_ALPHA) &&
           scu_editor_canvas(scu_panel_editor(form))->background.a > 0;
}

static bool offers_depth(void *form)
{
    return can(form, SCU_FORMAT_DEPTH) && !scu_color_form_is_one_bit(form);
}

static bool offers_trimming(void *form)
{
    return is_flat(form) && !is_animated(form) &&
           scu_document_page(scu_editor_document(scu_panel_editor(form)), &(ScuPage){0});
}

/* A painting that has been given a press goes there in CMYK, in the formats that printers take. */
static void refresh_picture(void *form)
{
    PictureForm *self = form;
    self->base.abilities = is_animated(self) ? 0 : self->formats[self->format]->abilities;
    self->base.starts_in_cmyk = self->has_press && can(self, SCU_FORMAT_CMYK | SCU_FORMAT_ONE_BIT);
    scu_color_form_refresh(&self->base);
}

static bool offers_lossless(void *form)
{
    return can(form, SCU_FORMAT_QUALITY | SCU_FORMAT_ALPHA);
}

static bool offers_quality(void *form)
{
    return can(form, SCU_FORMAT_QUALITY) &&
           !(offers_lossless(form) && ((PictureForm *)form)->lossless);
}

static bool offers_pages(void *form)
{
    return can(form, SCU_FORMAT_PAGES);
}

static int scaled(PictureForm *self, int side)
{
    return is_flat(self) ? MAX((int)lrint(side * self->scale), 1) : side;
}

static void tell_size(void *form, ScuControl *control)
{
    PictureForm *self = form;
    ScuRect area =
        scu_export_area(scu_editor_document(self->base.panel.editor),
                        offers_trimming(self) && self->trims ? SCU_AREA_TRIM : SCU_AREA_CANVAS);
    g_free(self->size);
    self->size =
        g_strdup_printf(_("%d × %d pixels"), scaled(self, area.width), scaled(self, area.height));
    control->help = self->size;
}

static json_object *picture_commands(PictureForm *self)
{
    const ScuCanvas *canvas = scu_editor_canvas(self->base.panel.editor);
    int width = scaled(self, canvas->width), height = scaled(self, canvas->height);
    json_object *commands = json_object_new_array();
    if (offers_transparency(self) && self->transparent)
        json_object_array_add(commands, scu_json_format("{'op': 'background'}"));
    if (width != canvas->width || height != canvas->height) {
        json_object_array_add(
            commands,
            scu_json_format("{'op': 'canvas.resample', 'width': %d, 'height': %d}", width, height));
        /* It prints at the same size, so screentones keep their size in the picture. */
        json_object_array_add(commands,
                              scu_json_format("{'op': 'canvas.dpi', 'dpi': %p}",
                                              scu_json_number(MAX(canvas->dpi * self->scale, 1))));
    }
    json_object *export = scu_json_format("{'op': %s, 'depth': %d}", op_of(self),
                                          offers_depth(self) && self->deep ? 16 : 8);
    if (offers_quality(self))
        scu_json_add(export, "{'quality': %d}", (int)self->quality);
    if (offers_pages(self) && self->pages)
        scu_json_add(export, "{'pages': 'layers'}");
    if (offers_trimming(self) && self->trims)
        scu_json_add(export, "{'area': 'trim'}");
    scu_color_form_add_to(&self->base, export);
    json_object_array_add(commands, export);
    return commands;
}

static void export_picture(void *form)
{
    PictureForm *self = form;
    const ScuFormatInfo *format = self->formats[self->format];
    /* The size and the background start afresh each time: left over, they would spoil a print. */
    scu_settings_keep(scu_editor_settings(self->base.panel.editor), op_of(self),
                      scu_json_format("{'format': %s, 'deep': %i, 'lossy': %i, 'quality': %d}",
                                      format->extensions[0], self->deep, !self->lossless,
                                      (int)self->quality));
    scu_panel_close(self);
    scu_ask_where_to_export(self->base.panel.editor, (ScuExportRequest){picture_commands(self)},
                            _(self->base.panel.class->title), format->name, format->extensions);
}

static bool suits(const ScuFormatInfo *format, bool animated)
{
    bool is_video = g_str_has_prefix(format->media_type, "video/");
    bool is_for_animation = is_video || g_str_equal(format->extensions[0], "apng");
    bool is_numbered_frames = g_str_equal(format->extensions[0], "png");
    return format->abilities & SCU_FORMAT_WRITES &&
           (animated ? format->abilities & SCU_FORMAT_ANIMATION || is_numbered_frames
                     : !is_for_animation);
}

static bool holds_lines(const ScuLayer *layer)
{
    bool found = scu_layer_kind(layer) == SCU_LAYER_LINES;
    for (int i = 0; !found && i < scu_layer_child_count(layer); i++)
        found = holds_lines(scu_layer_child(layer, i));
    return found;
}

static char *title_of_format(const ScuFormatInfo *format, bool animated)
{
    if (format->abilities & SCU_FORMAT_LAYERS)
        return g_strdup_printf(_("%s, with layers (.%s)"), format->name, format->extensions[0]);
    if (animated && !(format->abilities & SCU_FORMAT_ANIMATION))
        return g_strdup_printf(_("%s, a file a frame"), format->name);
    return g_strdup(format->name);
}

static void init_picture(void *form)
{
    PictureForm *self = form;
    bool animated = is_animated(self);
    json_object *last =
        scu_settings_recall(scu_editor_settings(self->base.panel.editor), op_of(self));
    const char *usual = animated ? "gif" : "png", *kept = scu_json_get_text(last, "format");
    for (int i = 0, count = 0; scu_format_info(i) && count < MOST_FORMATS; i++) {
        const ScuFormatInfo *format = scu_format_info(i);
        if (!suits(format, animated) ||
            (format->abilities & SCU_FORMAT_ONLY_LINES &&
             !holds_lines(scu_document_root(scu_editor_document(self->base.panel.editor)))))
            continue;
        if (g_str_equal(format->extensions[0], kept ? kept : usual))
            self->format = count;
        self->choices[count] =
            (ScuChoice){title_of_format(format, animated), .value = format->extensions[0]};
        self->formats[count++] = format;
    }
    int quality = scu_json_get_int(last, "quality");
    self->quality = quality > 0 && quality <= 100 ? quality : USUAL_QUALITY;
    self->scale = 1;
    const ScuDocument *document = scu_editor_document(self->base.panel.editor);
    g_autoptr(GBytes) press =
        scu_document_own_press(document) ? scu_document_press(document, NULL) : NULL;
    self->has_press = press && !scu_profile_is_gray(press);
    self->deep = scu_json_get_bool(last, "deep");
    self->lossless = !scu_json_get_bool(last, "lossy");
}

static void clear_picture(void *form)
{
    for (ScuChoice *choice = ((PictureForm *)form)->choices; choice->title; choice++)
        g_free((char *)choice->title);
    g_free(((PictureForm *)form)->size);
}

static void list_formats(void *form, ScuControl *control)
{
    control->choices = ((PictureForm *)form)->choices;
}

#define AT(member) .offset = offsetof(PictureForm, member)

static const ScuControl picture_controls[] = {
    {"format", SCU_CONTROL_DROP_DOWN, N_("Format"), AT(format), .adapt = list_formats},
    {"scale", SCU_CONTROL_NUMBER, N_("Size"), AT(scale), .min = 0.01, .max = 1, SCU_UNIT_PERCENT,
     .visible = is_flat, .adapt = tell_size},
    {"color-rows", SCU_CONTROL_GROUP, .members = scu_export_color_controls},
    {"trims", SCU_CONTROL_TOGGLE, N_("Cut Off the Bleed"), AT(trims), .visible = offers_trimming},
    {"transparent", SCU_CONTROL_TOGGLE, N_("Leave Out the Background"), AT(transparent),
     .visible = offers_transparency},
    {"deep", SCU_CONTROL_TOGGLE, N_("16 Bits a Channel"), AT(deep), .visible = offers_depth},
    {"lossless", SCU_CONTROL_TOGGLE, N_("Lossless"), AT(lossless), .visible = offers_lossless},
    {"quality", SCU_CONTROL_NUMBER, N_("Quality"), AT(quality), .min = 1, .max = 100,
     SCU_UNIT_COUNT, .visible = offers_quality},
    {"pages", SCU_CONTROL_TOGGLE, N_("A Page for Each Layer"), AT(pages), .visible = offers_pages},
    SCU_FORM_CANCEL_BUTTON,
    EXPORT_BUTTON(export_picture),
    {0},
};

#define PICTURE_FORM                                                                               \
    SCU_PLACE_DIALOG, sizeof(PictureForm), .controls = picture_controls, .init = init_picture,     \
                                           .clear = clear_picture, .refresh = refresh_picture,     \
                                           .events = SCU_EVENT_OPENED, .on_event = scu_close_form

const ScuPanelClass scu_export_form = {"export", N_("Export"), PICTURE_FORM};
const ScuPanelClass scu_animation_form = {"export-animation", N_("Export Animation"), PICTURE_FORM};

/* --- The time-lapse, and a copy to hand over --- */

typedef struct {
    ScuPanel panel;
    char *from; /* or NULL for the open painting */
    int length;
    bool with_history;
} HistoryForm;

static void clear_history_form(void *form)
{
    g_free(((HistoryForm *)form)->from);
}

void scu_open_export_form_for(ScuEditor *editor, const ScuPanelClass *class, const char *path)
{
    HistoryForm *self = scu_panel_open(editor, class);
    clear_history_form(self);
    self->from = g_strdup(path);
}

static void export_timelapse(void *form)
{
    static const int seconds[] = {0, 15, 30, 60};
    HistoryForm *self = form;
    json_object *commands =
        scu_json_format("[{'op': 'export.timelapse', 'seconds': %d}]", seconds[self->length]);
    scu_panel_close(self);
    scu_ask_where_to_export(self->panel.editor,
                            (ScuExportRequest){commands, g_strdup(self->from), true},
                            _(self->panel.class->title), "MP4", (const char *[]){"mp4", NULL});
}

static const ScuChoice lengths[] = {
    {N_("Every Step")}, {N_("15 Seconds")}, {N_("30 Seconds")}, {N_("One Minute")}, {0}};

static const ScuControl timelapse_controls[] = {
    {"length", SCU_CONTROL_DROP_DOWN, N_("Length"), .offset = offsetof(HistoryForm, length),
     .choices = lengths},
    SCU_FORM_CANCEL_BUTTON,
    EXPORT_BUTTON(export_timelapse),
    {0},
};

static bool has_file(void *form)
{
    HistoryForm *self = form;
    return self->from || scu_painting_file_of(self->panel.editor)->path;
}

static void export_copy(void *form)
{
    HistoryForm *self = form;
    json_object *commands =
        scu_json_format("[{'op': 'export', 'history': %i}]", self->with_history);
    scu_panel_close(self);
    scu_ask_where_to_export(self->panel.editor,
                            (ScuExportRequest){commands, g_strdup(self->from), self->with_history},
                            _(self->panel.class->title), _("Scumble paintings"),
                            (const char *[]){&SCU_FILE_EXTENSION[1], NULL});
}

static const ScuControl share_controls[] = {
    {"about", SCU_CONTROL_LABEL,
     N_("A copy has all the layers. Without the history, nothing that you erased or undid can be "
        "seen in it.")},
    {"history", SCU_CONTROL_TOGGLE, N_("Include the History and Time-Lapse"),
     .offset = offsetof(HistoryForm, with_history), .visible = has_file},
    SCU_FORM_CANCEL_BUTTON,
    EXPORT_BUTTON(export_copy),
    {0},
};

#define HISTORY_FORM(table)                                                                        \
    SCU_PLACE_DIALOG, sizeof(HistoryForm), .controls = (table), .clear = clear_history_form,       \
                                           .events = SCU_EVENT_OPENED, .on_event = scu_close_form

const ScuPanelClass scu_timelapse_form = {"export-timelapse", N_("Export Time-Lapse"),
                                          HISTORY_FORM(timelapse_controls)};
const ScuPanelClass scu_share_form = {"share", N_("Share a Copy"), HISTORY_FORM(share_controls)};
