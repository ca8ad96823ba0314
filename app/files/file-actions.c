/* The gallery, and files in and out. */
#include "core/actions.h"
#include "files/exchange.h"
#include "files/export-form.h"
#include "files/names.h"
#include "files/paintings.h"
#include "gallery/new-canvas-form.h"
#include "widgets/dialogs.h"

static void open_chosen(void *studio, const char *path)
{
    studio_open_painting(studio, path);
}

static void open_file(Studio *studio)
{
    studio_ask_to_open(studio, _("Open"), studio_picture_filter(), false, open_chosen, studio);
}

static void insert_chosen(void *studio, const char *path)
{
    studio_insert_file(studio, path);
}

static void insert_image(Studio *studio)
{
    studio_ask_to_open(studio, _("Insert an Image"), studio_picture_filter(), true, insert_chosen,
                       studio);
}

static void insert_layers_of(void *studio, const char *path)
{
    studio_insert_layers(studio, path);
}

static void insert_layers(Studio *studio)
{
    studio_ask_to_open(studio, _("Insert a File’s Layers"), studio_picture_filter(), true,
                       insert_layers_of, studio);
}

static void export_layers_to(void *studio, const char *parent)
{
    g_autofree char *folder =
        studio_unused_path(parent, gtk_window_get_title(STUDIO_STUDIO(studio)->window), "");
    studio_export(studio, NULL, studio_json("[{'op': 'export.layers'}]"), folder);
}

static void export_layers(Studio *studio)
{
    studio_ask_for_folder(studio, _("Where to Put a Folder of the Layers"), export_layers_to,
                          studio);
}

static void export_timelapse(Studio *studio)
{
    studio_ask_to_export_timelapse(studio, NULL);
}

static void share(Studio *studio)
{
    studio_ask_to_share(studio, NULL);
}

const StudioAction studio_file_actions[] = {
    {"gallery", N_("Gallery"), "gallery", "<Control>w", studio_go_to_gallery},
    {"new", N_("New Canvas…"), "add", "<Control>n", studio_ask_for_new_canvas,
     .without_painting = true},
    {"open", N_("Open or Import…"), "import", "<Control>o", open_file, .without_painting = true},
    {"insert-image", N_("Insert an Image…"), "image", "<Control><Shift>o", insert_image},
    {"insert-layers", N_("Insert a File’s Layers…"), "layers", NULL, insert_layers},
    {"save", N_("Save Now"), NULL, "<Control>s", studio_save_now},
    {"save-elsewhere", N_("Save Elsewhere…"), "group", "<Control><Shift>s", studio_save_elsewhere},
    {"export", N_("Export…"), "export", "<Control><Shift>e", studio_ask_to_export},
    {"export-layers", N_("Export Each Layer…"), "layers", NULL, export_layers},
    {"export-animation", N_("Export Animation…"), "film", NULL, studio_ask_to_export_animation},
    {"export-timelapse", N_("Export Time-Lapse…"), "history", NULL, export_timelapse},
    {"share", N_("Share a Copy…"), "duplicate", NULL, share},
    {0},
};
