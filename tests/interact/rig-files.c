#include "interact/rig-files.h"

#include "interact/core/file-names.h"
#include "interact/files/paintings.h"

#include <scumble/store.h>

void rig_start_file(Rig *rig)
{
    scu_new_painting(rig->editor, scu_json_format("{'op': 'new', 'width': 600, 'height': 400}"));
    rig_settle(rig);
}

Rig *rig_with_file(void)
{
    Rig *rig = rig_empty();
    rig_start_file(rig);
    return rig;
}

char *rig_path(Rig *rig)
{
    rig_settle(rig);
    return g_strdup(scu_json_get_text(rig_panel(rig, "painting"), "path"));
}

void rig_paint_red_patch(Rig *rig)
{
    rig_run(rig, "{'op': 'select.rect', 'rect': [100, 100, 200, 100]}");
    rig_run(rig, "{'op': 'layer.fill', 'color': '#ff0000'}");
}

void rig_expect_told(Rig *rig, const char *words)
{
    g_autofree char *told = rig_take_problem(rig);
    if (!told || !strstr(told, words))
        g_error("The painter should be told \"%s\", but was told: %s", words, told ? told : "");
}

char *gallery_path(const char *title)
{
    g_autofree char *folder = scu_data_folder("gallery");
    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    return g_strconcat(folder, "/", title, SCU_FILE_EXTENSION, NULL);
}

char *make_picture(const char *name, const char *color)
{
    char *path = test_path(name);
    g_autoptr(ScuSession) session = test_session(60, 40);
    test_run(session, "{'op': 'layer.fill', 'color': '%s'}", color);
    test_run(session, "{'op': '%s', 'path': '%s'}",
             scu_has_extension(path, SCU_FILE_EXTENSION) ? "save" : "export", path);
    return path;
}

ScuSession *session_for_file(const char *path)
{
    ScuSession *session = scu_session_new();
    test_run(session, "{'op': 'open', 'path': '%s'}", path);
    return session;
}

ScuColor pixel_in_file(const char *path, int x, int y)
{
    g_autoptr(ScuSession) session = session_for_file(path);
    return test_pixel(session, "canvas", x, y);
}

bool file_contains(const char *path, const char *text)
{
    g_autofree char *content = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(path, &content, &size, NULL));
    return memmem(content, size, text, strlen(text)) != NULL;
}
