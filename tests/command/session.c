#include "command/table.h"
#include "support/test.h"

#include <unistd.h>

SCU_TEST(mistakes_name_the_nearest_word)
{
    g_autoptr(ScuSession) session = test_session(8, 8);
    test_refused(session, "\"layer.add\"?", "{'op':'layr.add'}");
    test_refused(session, "\"opacity\"?", "{'op':'layer.set','opacty':1}");
    test_refused(session, "\"multiply\"?", "{'op':'layer.set','blend':'Mutliply'}");
    test_refused(session, "\"Layer 1\"?", "{'op':'layer.select','name':'layer1'}");
}

SCU_TEST(bad_values_are_refused)
{
    g_autoptr(ScuSession) session = scu_session_new();
    test_refused(session, "no painting yet", "{'op':'hash'}");
    test_refused(session, "Missing argument \"height\"", "{'op':'new','width':8}");
    test_refused(session, "whole number", "{'op':'new','width':8.5,'height':8}");
    test_run(session, "{'op':'new','width':8.0,'height':8}");
    test_refused(session, "from 0 to 1", "{'op':'layer.set','opacity':NaN}");
    test_refused(session, "from 0 to 1", "{'op':'layer.set','opacity':'1'}");
    test_refused(session, "true or false", "{'op':'layer.set','visible':0}");
    test_refused(session, "#rrggbb", "{'op':'layer.fill','color':'#12345'}");
    test_refused(session, "Only a group", "{'op':'layer.set','blend':'pass-through'}");
    test_refused(session, "no layer 1", "{'op':'layer.delete','layer':1}");
    test_refused(session, "at least one", "{'op':'layer.delete','layers':[]}");
    test_refused(session, "\"op\"", "[1]");
    test_refused(session, "Not valid JSON", "{'op':'hash'");
    test_refused(session, "end of data", "{'x':{'op':'hash' // all of it is a comment }}");
    test_refused(session, "comment", "{'x':{'op':'hash' /* all of it is a comment }}");
    test_refused(session, "more text", "{'op':'hash'} {}");
}

SCU_TEST(a_cancelled_command_changes_nothing)
{
    g_autoptr(ScuSession) session = test_session(8, 8);
    g_autoptr(ScuProgress) progress = scu_progress_new();
    scu_progress_cancel(progress);
    g_autoptr(GError) error = NULL;
    g_assert_null(scu_session_call_text(session, "{'op':'layer.add'}", progress, &error));
    g_assert_error(error, SCU_ERROR, SCU_ERROR_CANCELLED);
    g_assert_cmpint(scu_painting_undo_count(scu_session_painting(session)), ==, 0);
}

SCU_TEST(a_preview_is_shown_but_not_done)
{
    g_autoptr(ScuSession) session = test_session(8, 8);
    ScuPainting *painting = scu_session_painting(session);
    g_autoptr(json_object) command = json_tokener_parse("{'op':'layer.add'}");
    g_assert_true(scu_session_preview(session, command, NULL, NULL, NULL));
    g_autoptr(ScuDocument) shown = scu_painting_shown(painting, NULL);
    g_assert_cmpint(scu_layer_child_count(shown->root), ==, 2);
    g_assert_cmpint(scu_layer_child_count(test_document(session)->root), ==, 1);
    scu_session_end_preview(session);
    g_autoptr(ScuDocument) after = scu_painting_shown(painting, NULL);
    g_assert_true(after == test_document(session));
}

SCU_TEST(every_default_is_a_valid_value)
{
    g_autoptr(json_object) commands = scu_commands_describe();
    for (size_t i = 0; i < json_object_array_length(commands); i++) {
        json_object *name = json_object_object_get(json_object_array_get_idx(commands, i), "name");
        ScuArgumentTables arguments =
            scu_command_arguments(scu_command_find(json_object_get_string(name), NULL));
        for (const ScuField **table = arguments.tables; *table; table++) {
            for (const ScuField *field = *table; field->name; field++) {
                g_autoptr(json_object) value =
                    field->fallback ? json_tokener_parse(field->fallback) : NULL;
                g_autoptr(GError) error = NULL;
                if (field->fallback)
                    scu_field_check(field, value, &error);
                g_assert_no_error(error);
            }
        }
    }
}

SCU_TEST(a_confined_session_stays_within_its_folders)
{
    g_autofree char *inside = test_path("art");
    g_autofree char *outside = test_path("art-private");
    g_assert_no_errno(g_mkdir_with_parents(inside, 0700));
    g_assert_no_errno(g_mkdir_with_parents(outside, 0700));
    g_autofree char *link = test_path("art/link");
    g_autofree char *broken = test_path("art/broken.png");
    g_assert_no_errno(symlink(outside, link));
    g_assert_no_errno(symlink("../art-private/new.png", broken));

    g_autoptr(ScuSession) session = test_session(8, 8);
    g_assert_true(scu_session_confine(session, (const char *[]){inside, NULL}, NULL));
    test_run(session, "{'op':'look.save','output':'%s/a.png'}", inside);
    static const char *const escapes[] = {"-private/a.png",       "/../a.png",
                                          "/link/a.png",          "/broken.png",
                                          "/missing/../../a.png", "/link/../a.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(escapes); i++) {
        test_refused(session, "outside the folders", "{'op':'look.save','output':'%s%s'}", inside,
                     escapes[i]);
        test_refused(session, "outside the folders", "{'op':'look','path':'%s%s'}", inside,
                     escapes[i]);
    }
}
