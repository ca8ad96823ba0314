#include "interact/files/file-actions.h"

#include "interact/files/exporting.h"
#include "interact/files/forms.h"
#include "interact/files/importing.h"
#include "interact/files/notes.h"
#include "interact/files/paintings.h"
#include "interact/files/saving.h"

static void open_chosen(void *editor, const char *path)
{
    scu_open_painting(editor, path);
}

static void open_file(ScuEditor *editor)
{
    scu_ask_for_pictures(editor, SCU_FILE_TO_OPEN, _("Open"), open_chosen, editor);
}

static void insert_chosen(void *editor, const char *path)
{
    scu_drop_file(editor, path);
}

static void insert_image(ScuEditor *editor)
{
    scu_ask_for_pictures(editor, SCU_FILES_TO_OPEN, _("Insert an Image"), insert_chosen, editor);
}

static void insert_layers_of(void *editor, const char *path)
{
    scu_insert_layers(editor, path);
}

static void insert_layers(ScuEditor *editor)
{
    scu_ask_for_pictures(editor, SCU_FILES_TO_OPEN, _("Insert a File’s Layers"), insert_layers_of,
                         editor);
}

const ScuAction scu_file_actions[] = {
    {"open", N_("Open or Import…"), "import", "<Control>o", open_file, .without_painting = true},
    {"insert-image", N_("Insert an Image…"), "image", "<Control><Shift>o", insert_image},
    {"insert-layers", N_("Insert a File’s Layers…"), "layers", NULL, insert_layers},
    {"resize", N_("Size and Profile…"), "resize", "<Control><Alt>i", .panel = &scu_resize_form},
    {"save", N_("Save Now"), NULL, "<Control>s", scu_save_now},
    {"save-elsewhere", N_("Save Elsewhere…"), "group", "<Control><Shift>s", scu_save_elsewhere},
    {"export", N_("Export…"), "export", "<Control><Shift>e", .panel = &scu_export_form},
    {"export-layers", N_("Export Each Layer…"), "layers", NULL, scu_export_layers},
    {"export-animation", N_("Export Animation…"), "film", .panel = &scu_animation_form},
    {"export-timelapse", N_("Export Time-Lapse…"), "history", .panel = &scu_timelapse_form},
    {"share", N_("Share a Copy…"), "duplicate", .panel = &scu_share_form},
    {"notes", N_("Notes on This Painting"), "info", NULL, scu_show_notes, .enabled = scu_has_notes},
    {"quit", N_("Quit"), NULL, "<Control>q", scu_quit, .without_painting = true},
    {0},
};
