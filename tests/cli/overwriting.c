/* Which files a command may replace. */
#include "program.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define NEW "{'op':'new','width':9,'height':9}\n"
#define OPEN(path) "{'op':'open','path':'" path "'}\n"
#define FILL "{'op':'layer.fill','color':'#204080'}\n"
#define WRITE(op, path) "{'op':'" op "','path':'" path "'}\n"
#define OVERWRITE(op, path) "{'op':'" op "','path':'" path "','overwrite':true}\n"
#define TOOL(name, arguments)                                                                      \
    "{'jsonrpc':'2.0','id':1,'method':'tools/call','params':{'name':'" name                        \
    "','arguments':{" arguments "}}}\n"

static void run(const char *script)
{
    outcome_free(scumble(0, script, "run -"));
}

static GBytes *contents_of(const char *name)
{
    g_autofree char *path = test_path(name);
    char *contents;
    size_t size;
    g_assert_true(g_file_get_contents(path, &contents, &size, NULL));
    return g_bytes_new_take(contents, size);
}

static void link_to(const char *target, const char *name)
{
    g_autofree char *path = test_path(name);
    g_assert_no_errno(symlink(target, path));
}

static void assert_spares(const char *name, const char *script, const char *arguments)
{
    g_autoptr(GBytes) before = contents_of(name);
    g_autoptr(Outcome) outcome = scumble(1, script, arguments);
    g_assert_nonnull(strstr(outcome->err, "--overwrite"));
    g_autoptr(GBytes) after = contents_of(name);
    g_assert_true(g_bytes_equal(before, after));
}

SCU_TEST(no_command_replaces_another_painting_unasked)
{
    run(NEW FILL WRITE("save", "art.scumble") WRITE("export", "art.psd")
            NEW WRITE("save", "other.scumble"));
    static const char *const links[] = {"l.png", "l.gif", "l.mp4", "l.gpl", "l.scumblebrush"};
    for (size_t i = 0; i < G_N_ELEMENTS(links); i++)
        link_to("art.scumble", links[i]);
    static const char *const scripts[] = {
        NEW WRITE("save", "art.scumble"),
        NEW "{'op':'save','path':'art.scumble','autosave':true,'wait':false}",
        NEW WRITE("export", "art.scumble"),
        NEW WRITE("export", "l.png"),
        NEW WRITE("export.animation", "l.gif"),
        NEW WRITE("export.timelapse", "l.mp4"),
        OPEN("art.scumble") NEW WRITE("save", "art.scumble"),
        OPEN("art.scumble") WRITE("save", "b.scumble") WRITE("export", "art.scumble"),
        "{'op':'palette.write','path':'l.gpl','colors':['#000000']}",
        WRITE("brush.export", "l.scumblebrush"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++)
        assert_spares("art.scumble", scripts[i], "run -");
    static const char *const lines[] = {
        "convert art.psd art.scumble", "convert --to scumble art.psd", "look art.psd l.png",
        "brushes --sheet l.png", "check other.scumble --salvage art.scumble"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        assert_spares("art.scumble", NULL, lines[i]);

    outcome_free(scumble(0, NULL, "convert --overwrite --to scumble art.psd"));
    outcome_free(scumble(0, NULL, "check other.scumble --salvage art.scumble --overwrite"));
    run("{'op':'new','width':33,'height':9}\n" OVERWRITE("save", "art.scumble"));
    g_autoptr(Outcome) info = scumble(0, NULL, "info --json art.scumble");
    assert_json(info->out, 0, "/width", "33");
}

SCU_TEST(a_painting_may_replace_its_own_copies)
{
    run(NEW "{'op':'save','path':'a.scumble','autosave':true}\n" WRITE("save", "backup.scumble")
            WRITE("export", "share.scumble") FILL WRITE("save", "backup.scumble")
                WRITE("export", "share.scumble") WRITE("save", "./a.scumble"));
    run(OPEN("a.scumble") FILL "{'op':'save'}\n" WRITE("save", "b.scumble")
            FILL WRITE("save", "a.scumble"));
}

SCU_TEST(a_file_is_not_replaced_by_a_lossy_copy_of_itself)
{
    run(NEW FILL WRITE("export", "a.jpg") WRITE("export", "a.psd")
            WRITE("export", "a.png") "{'op':'export','path':'deep.png','depth':16}");
    link_to("a.jpg", "link.jpg");
    assert_spares("a.jpg", OPEN("a.jpg") WRITE("export", "link.jpg"), "run -");
    assert_spares("a.psd", OPEN("a.psd") WRITE("save", "a.scumble") WRITE("export", "a.psd"),
                  "run -");
    assert_spares("deep.png", OPEN("deep.png") WRITE("export", "deep.png"), "run -");
    assert_spares("a.png", "{'op':'look.save','path':'a.png','output':'a.png'}", "run -");
    assert_spares("a.jpg", NULL, "convert a.jpg a.jpg");

    run(OPEN("a.png") FILL WRITE("export", "a.png"));
    run(OPEN("a.jpg") OVERWRITE("export", "a.jpg") WRITE("export", "a.jpg"));
    outcome_free(scumble(0, NULL, "convert --overwrite a.jpg a.jpg"));
}

SCU_TEST(only_a_name_that_was_typed_is_replaced_unasked)
{
    run(NEW WRITE("save", "a.scumble") WRITE("export", "a.png") WRITE("export.layers", "layers")
            WRITE("export.animation", "walk.png") FILL WRITE("export.animation", "walk.png"));
    run(NEW FILL WRITE("export", "a.png"));
    outcome_free(scumble(0, NULL, "convert a.scumble a.png"));
    outcome_free(scumble(0, NULL, "look a.scumble a.png"));

    assert_spares("a.png", NULL, "convert --to png a.scumble");
    assert_spares("walk-0001.png", NEW WRITE("export.animation", "walk.png"), "run -");
    assert_spares("layers/01 Layer 1.png", NEW WRITE("export.layers", "layers"), "run -");
    put_file("notes.txt", "notes");
    link_to("notes.txt", "link.png");
    assert_spares("notes.txt", NEW WRITE("export", "link.png"), "run -");
    run(NEW OVERWRITE("export.animation", "walk.png") OVERWRITE("export.layers", "layers"));
}

SCU_TEST(a_layered_file_is_replaced_only_by_the_painting_that_it_was_exported_from)
{
    run(NEW FILL WRITE("save", "mine.scumble") NEW WRITE("export", "client.psd")
            WRITE("export", "client.ora") WRITE("export", "flat.png"));
    assert_spares("client.psd", NULL, "convert mine.scumble client.psd");
    assert_spares("client.ora", NULL, "convert flat.png client.ora");
    assert_spares("client.ora", NEW FILL WRITE("export", "client.ora"), "run -");
    assert_spares("client.psd",
                  NEW WRITE("export", "client.psd") NEW FILL WRITE("export", "client.psd"),
                  "run -");
    put_file("client.xcf", "gimp xcf v011");
    assert_spares("client.xcf", NEW WRITE("save", "client.xcf"), "run -");
    assert_spares("client.xcf", NULL, "check mine.scumble --salvage client.xcf");

    /* The same script again, and a painting that has moved on since. */
    for (int i = 0; i < 2; i++) {
        run(NEW FILL WRITE("export", "script.ora"));
        run(OPEN("mine.scumble") "{'op':'layer.add'}\n{'op':'save'}\n" WRITE("export", "mine.psd"));
        outcome_free(scumble(0, NULL, "convert mine.psd converted.ora"));
    }

    /* It has come back with the client's changes. */
    g_autoptr(GBytes) changed = contents_of("client.psd");
    g_autofree char *path = test_path("mine.psd");
    g_assert_true(g_file_set_contents(path, g_bytes_get_data(changed, NULL),
                                      (gssize)g_bytes_get_size(changed), NULL));
    assert_spares("mine.psd", NULL, "convert mine.scumble mine.psd");
    outcome_free(scumble(0, NULL, "convert --overwrite mine.scumble mine.psd"));
    outcome_free(scumble(0, NULL, "convert mine.scumble mine.psd"));
}

SCU_TEST(an_assistant_replaces_only_what_it_wrote_or_opened)
{
    run(NEW WRITE("export", "theirs.png") WRITE("export", "opened.jpg"));
    g_autoptr(Outcome) outcome =
        scumble(0,
                TOOL("new", "'width':4,'height':4")                            //
                TOOL("export", "'path':'theirs.png','overwrite':true")         //
                TOOL("look_save", "'path':'opened.jpg','output':'theirs.png'") //
                TOOL("export", "'path':'mine.png'")                            //
                TOOL("open", "'path':'opened.jpg','painting':'second'")        //
                TOOL("export", "'path':'mine.png','painting':'second'")        //
                TOOL("export", "'path':'opened.jpg','painting':'second'")      //
                TOOL("export", "'path':'opened.jpg','painting':'second','overwrite':true"),
                "mcp .");
    static const bool refused[] = {false, true, true, false, false, false, true, false};
    for (int i = 0; i < (int)G_N_ELEMENTS(refused); i++)
        assert_json(outcome->out, i, "/result/isError", refused[i] ? "true" : "false");
}

SCU_TEST(a_path_means_what_the_kernel_takes_it_to)
{
    g_autofree char *folder = test_path("allowed/a/b");
    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    link_to("a/b", "allowed/link");
    put_file("x.scumble", "notes");
    g_autoptr(Outcome) outcome =
        scumble(0,
                TOOL("new", "'width':4,'height':4")                                   //
                TOOL("save", "'path':'allowed/link/../../x.scumble'")                 //
                TOOL("layer_add", "") TOOL("save", "")                                //
                TOOL("open", "'path':'allowed/link/../../x.scumble','autosave':true") //
                TOOL("layer_add", ""),
                "mcp allowed");
    g_assert_null(strstr(outcome->out, "\"isError\":true"));
    g_autoptr(GBytes) outside = contents_of("x.scumble");
    g_assert_cmpuint(g_bytes_get_size(outside), ==, strlen("notes"));
    g_autoptr(Outcome) info = scumble(0, NULL, "info --json allowed/x.scumble");
    assert_json(info->out, 0, "/layers/2/name", "\"Layer 3\"");
}
