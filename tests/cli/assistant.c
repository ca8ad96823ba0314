#include "program.h"

#include <scumble/store.h>

#define REQUEST(id, method, params)                                                                \
    "{'jsonrpc':'2.0','id':" id ",'method':'" method "','params':{" params "}}\n"
#define CALL(id, tool, arguments)                                                                  \
    REQUEST(id, "tools/call", "'name':'" tool "','arguments':{" arguments "}")
#define VERSIONED(version)                                                                         \
    "'_meta':{'io.modelcontextprotocol/protocolVersion':'" version "',"                            \
    "'io.modelcontextprotocol/clientCapabilities':{}}"

static Outcome *converse(const char *arguments, const char *const *lines)
{
    g_autofree char *input = g_strjoinv("", (char **)lines);
    return scumble(0, input, arguments);
}

#define LINES(...) ((const char *const[]){__VA_ARGS__, NULL})

SCU_TEST(a_client_with_a_handshake_paints_and_looks)
{
    g_autoptr(Outcome) outcome = converse(
        "mcp",
        LINES(REQUEST("1", "initialize", "'protocolVersion':'2025-06-18'"),
              "{'jsonrpc':'2.0','method':'notifications/initialized'}\n",
              REQUEST("'two'", "tools/list", ""), CALL("3", "new", "'width':400,'height':200"),
              CALL("4", "layer_fill", "'color':'#ff0000'"), CALL("5", "look", "'max':100"),
              CALL("6", "describe", ""), CALL("7", "describe", "'painting':'another'")));
    assert_json(outcome->out, 0, "/result/protocolVersion", "\"2025-06-18\"");
    assert_json(outcome->out, 1, "/id", "\"two\"");
    assert_json(outcome->out, 1, "/result/tools/0/inputSchema/required", "[\"width\",\"height\"]");
    assert_json(outcome->out, 4, "/result/content/0/mimeType", "\"image/png\"");
    assert_json(outcome->out, 4, "/result/structuredContent", "{\"width\":100,\"height\":50}");
    assert_json(outcome->out, 5, "/result/structuredContent/colors/0/color", "\"#ff0000\"");
    assert_json(outcome->out, 6, "/result/isError", "true");
}

SCU_TEST(a_client_without_one_names_its_revision)
{
    g_autoptr(Outcome) outcome =
        converse("mcp", LINES(REQUEST("1", "server/discover", VERSIONED("2026-07-28")),
                              REQUEST("2", "tools/list", VERSIONED("1900-01-01"))));
    assert_json(outcome->out, 0, "/result/supportedVersions/0", "\"2026-07-28\"");
    assert_json(outcome->out, 0, "/result/resultType", "\"complete\"");
    assert_json(outcome->out, 1, "/error/code", "-32022");
}

SCU_TEST(broken_messages_get_the_protocols_errors)
{
    g_autoptr(Outcome) outcome = converse(
        "mcp", LINES("{'jsonrpc':\n", "{'jsonrpc':'2.0','id':1}\n", REQUEST("2", "paint", ""),
                     CALL("3", "paint", ""), CALL("4", "new", "'width':0"),
                     "[{'jsonrpc':'2.0','id':5,'method':'ping'}]\n"));
    assert_json(outcome->out, 0, "/error/code", "-32700");
    g_assert_null(strstr(outcome->out, "\"id\":null"));
    assert_json(outcome->out, 1, "/error/code", "-32600");
    assert_json(outcome->out, 2, "/error/code", "-32601");
    assert_json(outcome->out, 3, "/error/code", "-32602");
    assert_json(outcome->out, 4, "/result/isError", "true");
    assert_json(outcome->out, 5, "/0/result", "{}");
}

SCU_TEST(without_a_folder_no_file_is_touched)
{
    const char *const *lines =
        LINES(CALL("1", "new", "'width':4,'height':4"), CALL("2", "export", "'path':'a.png'"));
    g_autoptr(Outcome) closed = converse("mcp", lines);
    assert_json(closed->out, 1, "/result/isError", "true");
    g_assert_false(has_file("a.png"));
    outcome_free(converse("mcp .", lines));
    g_assert_true(has_file("a.png"));
}

SCU_TEST(a_painting_that_is_open_elsewhere_is_seen_live_and_left_alone)
{
    g_autofree char *path = test_path("live.scumble");
    g_autoptr(ScuSession) painter = test_session(64, 64);
    test_run(painter, "{'op':'save','path':'%s','autosave':true}", path);
    test_run(painter, "{'op':'layer.fill','color':'#00ff00'}");
    g_assert_true(scu_painting_flush(scu_session_painting(painter), NULL));

    g_autoptr(Outcome) outcome =
        converse("mcp .", LINES(CALL("1", "describe", "'path':'live.scumble'"),
                                CALL("2", "open", "'path':'live.scumble','autosave':true"),
                                CALL("3", "new", "'width':4,'height':4"),
                                CALL("4", "save", "'path':'live.scumble'"),
                                CALL("5", "export", "'path':'live.scumble'"),
                                CALL("6", "describe", "'path':'live.scumble'")));
    assert_json(outcome->out, 0, "/result/structuredContent/colors/0/color", "\"#00ff00\"");
    assert_json(outcome->out, 1, "/result/isError", "true");
    assert_json(outcome->out, 3, "/result/isError", "true");
    assert_json(outcome->out, 4, "/result/isError", "true");
    assert_json(outcome->out, 5, "/result/structuredContent/width", "64");
}
