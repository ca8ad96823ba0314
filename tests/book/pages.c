#include "book/pages.h"

char *book_folder(void)
{
    char *folder = test_path("Tom & <Jerry> (1)");
    g_mkdir_with_parents(folder, 0700);
    return folder;
}

char *page_path(const char *title)
{
    g_autofree char *folder = book_folder();
    return g_strdup_printf("%s/%s.scumble", folder, title);
}

void make_page(const char *title, const char *color)
{
    g_autoptr(ScuSession) session = scu_session_new();
    g_autofree char *path = page_path(title);
    test_run(session, "{'op': 'new', 'width': 40, 'height': 60, 'bleed': 5, 'dpi': 72}");
    test_run(session, "{'op': 'select.rect', 'rect': [5, 5, 40, 60]}");
    test_run(session, "{'op': 'layer.fill', 'color': '%s'}", color);
    test_run(session, "{'op': 'save', 'path': '%s'}", path);
}
