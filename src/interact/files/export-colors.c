#include "interact/files/export-colors.h"

#include "formats/press.h"
#include "interact/files/forms.h"

enum { AS_PAINTED, SRGB, CMYK, GRAY, ONE_BIT };

static const ScuChoice colors[SCU_EXPORT_COLOR_COUNT] = {
    {N_("As Painted"), .value = "painted"},      {N_("sRGB"), .value = "srgb"},
    {N_("CMYK, for Print"), .value = "cmyk"},    {N_("Grey"), .value = "gray"},
    {N_("Black and White"), .value = "one-bit"},
};
static const unsigned abilities_needed[SCU_EXPORT_COLOR_COUNT] = {
    [SRGB] = SCU_FORMAT_GRAY, /* which every common flat format has */
    [CMYK] = SCU_FORMAT_CMYK,
    [GRAY] = SCU_FORMAT_GRAY,
    [ONE_BIT] = SCU_FORMAT_ONE_BIT,
};

static const ScuChoice blacks[] = {
    {N_("Trapped Black"), .value = "trapped"},
    {N_("Black Only"), .value = "pure"},
    {N_("All Four Inks"), .value = "rich"},
    {0},
};

char *scu_press_title(const ScuDocument *document)
{
    enum { LONGEST = 36 };
    g_autoptr(GBytes) press =
        scu_document_own_press(document) ? scu_document_press(document, NULL) : NULL;
    g_autofree char *name = press ? scu_profile_describe(press) : g_strdup(_("Coated paper"));
    return g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), LONGEST));
}

static bool is(const ScuColorForm *self, int kind)
{
    return self->offered[self->colors].value == colors[kind].value;
}

void scu_color_form_refresh(ScuColorForm *form)
{
    const ScuChoice *wanted = form->wanted ?: &colors[form->starts_in_cmyk ? CMYK : AS_PAINTED];
    int count = 0;
    form->colors = 0;
    for (int kind = 0; kind < SCU_EXPORT_COLOR_COUNT; kind++) {
        if (abilities_needed[kind] & ~form->abilities)
            continue;
        if (wanted == &colors[kind])
            form->colors = count;
        form->offered[count++] = colors[kind];
    }
    form->offered[count] = (ScuChoice){0};
}

bool scu_color_form_is_one_bit(const ScuColorForm *form)
{
    return is(form, ONE_BIT);
}

void scu_color_form_add_to(const ScuColorForm *form, json_object *export)
{
    if (is(form, ONE_BIT))
        scu_json_add(export, "{'depth': 1, 'dither': %i}", form->dither);
    else if (!is(form, AS_PAINTED))
        scu_json_add(export, "{'profile': %s}", form->offered[form->colors].value);
    if (is(form, CMYK))
        scu_json_add(export, "{'black': %s}", blacks[form->black].value);
}

static void list_colors(void *form, ScuControl *control)
{
    control->choices = ((ScuColorForm *)form)->offered;
}

static void keep_choice(void *form)
{
    for (int kind = 0; kind < SCU_EXPORT_COLOR_COUNT; kind++) {
        if (is(form, kind))
            ((ScuColorForm *)form)->wanted = &colors[kind];
    }
}

static bool has_choice(void *form)
{
    return ((ScuColorForm *)form)->offered[1].title;
}

static bool is_cmyk(void *form)
{
    return is(form, CMYK);
}

static bool is_one_bit(void *form)
{
    return is(form, ONE_BIT);
}

#define AT(member) .offset = offsetof(ScuColorForm, member)

const ScuControl scu_export_color_controls[] = {
    {"colors", SCU_CONTROL_DROP_DOWN, N_("Colours"), AT(colors), .changed = keep_choice,
     .visible = has_choice, .adapt = list_colors},
    {"black", SCU_CONTROL_DROP_DOWN, N_("Black Lines"), AT(black), .setting = "export-black",
     .choices = blacks, .visible = is_cmyk,
     .help = N_("Lines are sharpest in black ink. A trap runs colour just under them.")},
    {"dither", SCU_CONTROL_TOGGLE, N_("Turn Greys into Dots"), AT(dither), .visible = is_one_bit},
    {0},
};
