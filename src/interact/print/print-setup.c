/* The form for a painting's bleed, its safe margin and its press. */
#include "document/page.h"
#include "interact/files/forms.h"
#include "interact/print/print.h"

enum { PRESS_AS_IT_IS, PRESS_FROM_FILE = 4, PRESS_COUNT };

/* In millimetres. */
typedef struct {
    double bleed, safe;
} Margins;

typedef struct {
    ScuPanel panel;
    Margins margins, at_first;
    bool extends;
    int press;
    char *present_press;
    ScuChoice presses[PRESS_COUNT + 1];
} Form;

static double pixels_a_millimetre(Form *self)
{
    return scu_editor_canvas(self->panel.editor)->dpi / 25.4;
}

/* The widest of the four, since a crop may have cut into some. */
static double margin_between(ScuBox outer, ScuBox inner)
{
    return fmax(fmax(inner.left - outer.left, inner.top - outer.top),
                fmax(outer.right - inner.right, outer.bottom - inner.bottom));
}

static void init(void *form)
{
    Form *self = form;
    const ScuDocument *document = scu_editor_document(self->panel.editor);
    ScuPage page;
    scu_document_page(document, &page);
    double scale = 10 / pixels_a_millimetre(self);
    self->margins = self->at_first =
        (Margins){round(margin_between(page.bleed, page.trim) * scale) / 10,
                  round(margin_between(page.trim, page.safe) * scale) / 10};
    self->extends = true;
    g_autofree char *title = scu_press_title(document);
    self->present_press = g_strdup_printf(_("As it is: %s"), title);
    const ScuChoice presses[] = {{self->present_press},
                                 {N_("Coated Paper"), .value = "coated"},
                                 {N_("Uncoated Paper"), .value = "uncoated"},
                                 {N_("Grey"), .value = "gray"},
                                 {N_("The Printer’s ICC File…")}};
    memcpy(self->presses, presses, sizeof presses);
}

static void clear(void *form)
{
    g_free(((Form *)form)->present_press);
}

static bool changes_bleed(void *form)
{
    Form *self = form;
    return self->margins.bleed != self->at_first.bleed;
}

/* A margin that was left alone keeps its exact size, which the form only shows rounded. */
static json_object *page_command(Form *self)
{
    json_object *command = scu_json_format("{'op': 'page.set'}");
    if (self->margins.bleed == 0 && self->margins.safe == 0)
        return command;
    ScuPage page;
    scu_document_page(scu_editor_document(self->panel.editor), &page);
    double scale = pixels_a_millimetre(self);
    ScuBox trim = page.trim;
    scu_json_add(command, "{'bleed': %f, 'safe': %f, 'extend': %i}",
                 changes_bleed(self) ? self->margins.bleed * scale
                                     : margin_between(page.bleed, trim),
                 self->margins.safe != self->at_first.safe ? self->margins.safe * scale
                                                           : margin_between(trim, page.safe),
                 changes_bleed(self) && self->extends);
    if (!changes_bleed(self))
        scu_json_add(command, "{'trim': [%f, %f, %f, %f]}", trim.left, trim.top,
                     trim.right - trim.left, trim.bottom - trim.top);
    return command;
}

static void set_press(void *editor, const char *profile)
{
    scu_editor_run(editor, "{'op': 'press.set', 'profile': %s}", profile);
}

static void apply(void *form)
{
    Form *self = form;
    ScuEditor *editor = self->panel.editor;
    scu_panel_close(self);
    if (changes_bleed(self) || self->margins.safe != self->at_first.safe) {
        scu_editor_run(editor, "%p", page_command(self));
        scu_settings_keep(scu_editor_settings(editor), "page-guides", NULL);
    }
    if (self->press == PRESS_FROM_FILE)
        scu_ask_for_profile(editor, _("The Press’s Profile"), set_press);
    else if (self->press != PRESS_AS_IT_IS)
        set_press(editor, self->presses[self->press].value);
}

static void list_presses(void *form, ScuControl *control)
{
    control->choices = ((Form *)form)->presses;
}

#define AT(member) .offset = offsetof(Form, member)

static const ScuControl controls[] = {
    {"bleed", SCU_CONTROL_NUMBER, N_("Bleed in mm"), AT(margins.bleed), .max = 100,
     .help = N_("Paint beyond the cut, usually 3 mm.")},
    {"extend", SCU_CONTROL_TOGGLE, N_("Enlarge the Canvas for It"), AT(extends),
     .visible = changes_bleed},
    {"safe", SCU_CONTROL_NUMBER, N_("Safe Margin in mm"), AT(margins.safe), .max = 200,
     .help = N_("How far lettering stays inside the cut.")},
    {"press", SCU_CONTROL_DROP_DOWN, N_("Press"), AT(press), .adapt = list_presses,
     .help = N_("For proofs and CMYK exports.")},
    SCU_FORM_CANCEL_BUTTON,
    {"apply", SCU_CONTROL_BUTTON, N_("Change"), .role = SCU_ROLE_ACCEPT, .changed = apply},
    {0},
};

const ScuPanelClass scu_print_setup_form = {
    "print-setup",  N_("Print Setup"),          SCU_PLACE_DIALOG,
    sizeof(Form),   .controls = controls,       .init = init,
    .clear = clear, .events = SCU_EVENT_OPENED, .on_event = scu_close_form,
};
