#include "book/book.h"
#include "book/pages.h"
#include "io/file.h"

#include <glib/gstdio.h>
#include <scumble/json.h>

static void assert_order(const char *expected)
{
    g_autofree char *folder = book_folder();
    g_autoptr(ScuBook) book = scu_book_read(folder, NULL);
    g_autoptr(GString) titles = g_string_new(NULL);
    for (guint i = 0; i < book->pages->len; i++) {
        g_autofree char *title = scu_file_stem(book->pages->pdata[i]);
        g_string_append_printf(titles, "%s%s", i ? "," : "", title);
    }
    g_assert_cmpstr(titles->str, ==, expected);
}

static void reorder(const char *pages)
{
    g_autoptr(ScuSession) session = scu_session_new();
    g_autofree char *folder = book_folder();
    test_run(session, "{'op': 'book.set', 'path': '%s', 'pages': %s}", folder, pages);
}

/* As a sync would: the new file has nothing of the old one but its content. */
static void copy_page(const char *from, const char *to, bool removes)
{
    g_autofree char *old = page_path(from), *new = page_path(to), *content = NULL;
    gsize size;
    g_assert_true(g_file_get_contents(old, &content, &size, NULL));
    g_assert_true(g_file_set_contents(new, content, (gssize)size, NULL));
    if (removes)
        g_assert_cmpint(g_unlink(old), ==, 0);
}

static void make_pages(const char *const *titles)
{
    for (; *titles; titles++)
        make_page(*titles, "#ff0000");
}

SCU_TEST(a_plain_folder_is_in_order_of_name)
{
    make_pages((const char *[]){"page 10", "Page 2", "Page 1b", "Page 1", ".hidden", NULL});
    assert_order("Page 1,Page 1b,Page 2,page 10");
    g_autofree char *folder = book_folder(), *file = g_build_filename(folder, SCU_BOOK_FILE, NULL);
    static const char *const damaged[] = {
        "", "{\"pages\": [", "[1]", "{\"pages\": 3}",
        "{\"pages\": [null, 4, {\"name\": \"../x.scumble\"}, {\"name\": [], \"id\": {}}]}"};
    for (size_t i = 0; i < G_N_ELEMENTS(damaged); i++) {
        g_assert_true(g_file_set_contents(file, damaged[i], -1, NULL));
        assert_order("Page 1,Page 1b,Page 2,page 10");
        reorder("[]");
    }
}

SCU_TEST(the_order_survives_other_programs)
{
    make_pages((const char *[]){"a", "b", "c", "d", NULL});
    reorder("['d', 'b.scumble', 'a']");
    assert_order("d,b,a,c");

    g_autoptr(ScuSession) session = scu_session_new();
    g_autofree char *path = page_path("b");
    test_run(session, "{'op': 'open', 'path': '%s'}", path);
    test_run(session, "{'op': 'layer.fill', 'color': '#00ff00'}");
    test_run(session, "{'op': 'save'}");
    test_run(session, "{'op': 'new', 'width': 1, 'height': 1}");
    copy_page("b", "z", true);
    assert_order("d,z,a,c");
    copy_page("d", "d (conflict)", false);
    make_page("0", "#0000ff");
    assert_order("d,d (conflict),z,a,c,0");

    copy_page("a", "../away", true);
    reorder("['0']");
    assert_order("0,d,d (conflict),z,c");
    copy_page("../away", "back", true);
    copy_page("d (conflict)", "e", true);
    assert_order("0,d,e,z,back,c");
}

SCU_TEST(reordering_disturbs_no_painting)
{
    make_pages((const char *[]){"a", "b", "c", NULL});
    g_autofree char *folder = book_folder(), *a = page_path("a"), *b = page_path("b");
    g_autoptr(ScuSession) writer = scu_session_new();
    g_autoptr(ScuSession) session = scu_session_new();
    test_run(writer, "{'op': 'open', 'path': '%s', 'autosave': true}", a);
    test_run(session, "{'op': 'open', 'path': '%s'}", b);
    test_run(session, "{'op': 'layer.add'}");
    test_run(session, "{'op': 'book.set', 'path': '%s', 'pages': ['c', 'b']}", folder);
    assert_order("c,b,a");
    for (ScuSession *const *each = (ScuSession *[]){writer, session, NULL}; *each; each++) {
        test_run(*each, "{'op': 'layer.add'}");
        g_autoptr(json_object) reply = test_ask(*each, "{'op': 'save'}");
        g_assert_null(scu_json_get_text(reply, "conflict_copy"));
    }
    g_autofree char *c = page_path("c");
    test_run(session, "{'op': 'open', 'path': '%s'}", c);
    test_run(session, "{'op': 'undo'}");
    assert_color_near(test_pixel(session, "layer", 20, 20), 0, 0, 0, 0, 0);

    test_refused(session, "no page", "{'op': 'book.set', 'path': '%s', 'pages': ['../a']}", folder);
    test_refused(session, "twice", "{'op': 'book.set', 'path': '%s', 'pages': ['a', 'a']}", folder);
    assert_order("c,b,a");
}

SCU_TEST(a_new_page_is_blank_and_like_the_one_before)
{
    g_autoptr(ScuSession) session = scu_session_new();
    g_autofree char *folder = book_folder(), *first = page_path("Page 3");
    test_refused(session, "no pages", "{'op': 'book.add', 'path': '%s'}", folder);
    make_page("z", "#ff0000");
    test_run(session, "{'op': 'new', 'width': 30, 'height': 20, 'safe': 2, 'dpi': 600, "
                      "'paper': 'rough'}");
    test_run(session, "{'op': 'press.set', 'profile': 'gray'}");
    g_autoptr(json_object) before = test_ask(session, "{'op': 'info'}");
    test_run(session, "{'op': 'layer.fill', 'color': '#ff0000'}");
    test_run(session, "{'op': 'save', 'path': '%s'}", first);
    g_autoptr(json_object) reply =
        test_ask(session, "{'op': 'book.add', 'path': '%s', 'after': 'Page 3'}", folder);
    assert_order("Page 3,Page 4,z");
    test_run(session, "{'op': 'open', 'path': '%s'}", scu_json_get_text(reply, "added"));
    g_autoptr(json_object) after = test_ask(session, "{'op': 'info'}");
    scu_json_add(before, "{'undo_steps': 0}");
    g_assert_true(json_object_equal(before, after));
    assert_color_near(test_pixel(session, "canvas", 5, 5), 1, 1, 1, 1, 0);
}
