/* The form that exports a stack as a book. */
#include "interact/files/export-colors.h"
#include "interact/files/exporting.h"
#include "interact/files/forms.h"

#include <scumble/formats.h>

enum { PDF, COMIC_ARCHIVE, STRIP };

typedef struct {
    ScuColorForm base;
    char *folder;
    int kind;
    bool as_jpeg, scales;
    double width, height;
} Form;

static const ScuChoice kinds[] = {{N_("PDF"), .value = "pdf"},
                                  {N_("Comic Book Archive (.cbz)"), .value = "cbz"},
                                  {N_("Webtoon Strip"), .value = "strip"},
                                  {0}};

static void init(void *form)
{
    Form *self = form;
    self->as_jpeg = true;
    self->width = 800;
    self->height = 1280;
}

static void clear(void *form)
{
    g_free(((Form *)form)->folder);
}

void scu_open_book_form(ScuEditor *editor, const char *folder)
{
    Form *self = scu_panel_open(editor, &scu_book_form);
    clear(self);
    self->folder = g_strdup(folder);
}

static bool is_for_screens(void *form)
{
    return ((Form *)form)->kind != PDF;
}

static bool is_strip(void *form)
{
    return ((Form *)form)->kind == STRIP;
}

static bool may_scale(void *form)
{
    return !is_strip(form);
}

static bool has_width(void *form)
{
    return is_strip(form) || ((Form *)form)->scales;
}

static bool is_jpeg(Form *self)
{
    return is_for_screens(self) && self->as_jpeg;
}

static void refresh(void *form)
{
    Form *self = form;
    self->base.abilities = SCU_FORMAT_GRAY | (is_jpeg(self) ? 0 : SCU_FORMAT_ONE_BIT) |
                           (self->kind == PDF ? SCU_FORMAT_CMYK : 0);
    scu_color_form_refresh(&self->base);
}

static void export_book(void *form)
{
    enum { QUALITY = 90 };
    Form *self = form;
    json_object *export = scu_json_format("{'op': 'export.book', 'book': %s}", self->folder);
    scu_color_form_add_to(&self->base, export);
    if (is_jpeg(self))
        scu_json_add(export, "{'quality': %d}", QUALITY);
    if (has_width(self))
        scu_json_add(export, "{'width': %d}", (int)self->width);
    if (is_strip(self))
        scu_json_add(export, "{'height': %d}", (int)self->height);
    const char *extension = !is_strip(self) ? kinds[self->kind].value
                            : is_jpeg(self) ? "jpg"
                                            : "png";
    scu_panel_close(self);
    scu_ask_where_to_export(
        self->base.panel.editor,
        (ScuExportRequest){scu_json_format("[%p]", export), .book = g_strdup(self->folder)},
        _(scu_book_form.title), _(kinds[self->kind].title), (const char *[]){extension, NULL});
}

#define AT(member) .offset = offsetof(Form, member)
#define SIDE .min = 16, .max = 16384, SCU_UNIT_WHOLE_PIXELS

static const ScuControl controls[] = {
    {"kind", SCU_CONTROL_DROP_DOWN, N_("Format"), AT(kind), .setting = "book-format",
     .choices = kinds},
    {"jpeg", SCU_CONTROL_TOGGLE, N_("Smaller Files, as JPEG"), AT(as_jpeg), .setting = "book-jpeg",
     .visible = is_for_screens},
    {"color-rows", SCU_CONTROL_GROUP, .members = scu_export_color_controls},
    {"scales", SCU_CONTROL_TOGGLE, N_("Scale the Pages"), AT(scales), .visible = may_scale},
    {"width", SCU_CONTROL_NUMBER, N_("Width"), AT(width), .setting = "book-width", SIDE,
     .visible = has_width},
    {"height", SCU_CONTROL_NUMBER, N_("Cut Every"), AT(height), .setting = "strip-height", SIDE,
     .visible = is_strip},
    SCU_FORM_CANCEL_BUTTON,
    {"export", SCU_CONTROL_BUTTON, N_("Export…"), .role = SCU_ROLE_ACCEPT, .changed = export_book},
    {0},
};

const ScuPanelClass scu_book_form = {
    "export-book",        N_("Export the Book"), SCU_PLACE_DIALOG, sizeof(Form),
    .controls = controls, .init = init,          .clear = clear,   .refresh = refresh,
};
