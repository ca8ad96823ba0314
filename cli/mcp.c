/* A Model Context Protocol server on standard input and output.
 *
 * It speaks both the revisions that open with `initialize` and those whose every request names its
 * revision. One thread reads, so that a request can be cancelled, and another answers in order. */
#include "cli.h"
#include "mcp-tools.h"
#include "ticker.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#define META "io.modelcontextprotocol/"

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    UNSUPPORTED_VERSION = -32022,
};

static const char *const versions[] = {"2026-07-28", "2025-11-25", "2025-06-18",
                                       "2025-03-26", "2024-11-05", NULL};
static const char *const *const handshake_versions = versions + 1;

static const char server_info[] = "{'name': 'scumble', 'version': '" SCU_VERSION "'}";
static const char abilities[] =
    "{'capabilities': {'tools': {}}, 'instructions': 'Scumble is a painting program. To see what a "
    "painter is working on, call look or describe with the path of the file: each call shows it as "
    "it is then. To paint, start with new or open, and end with save or export. A file that is "
    "open in the app cannot be changed, and only a file that you opened or wrote can be replaced. "
    "Files are limited to these folders:'}";

typedef struct {
    json_object *message; /* NULL if it was not JSON */
    char *id;             /* as JSON text, for cancelling */
    ScuProgress *progress;
    atomic_bool cancelled;
    json_object *progress_token; /* borrowed */
    double reported;
} Job;

typedef struct {
    Tools *tools;
    char **folders;
    GMutex lock;
    GQueue pending; /* of Job; the one being answered is first */
} Server;

static json_object *failure(int code, const char *message)
{
    json_object *error = json_object_new_object();
    json_object_object_add(error, "code", json_object_new_int(code));
    set_text(error, "message", message);
    json_object *response = json_object_new_object();
    json_object_object_add(response, "error", error);
    return response;
}

static json_object *success(json_object *taken)
{
    json_object *response = json_object_new_object();
    json_object_object_add(response, "result", taken);
    return response;
}

static json_object *version_list(void)
{
    json_object *list = json_object_new_array();
    for (const char *const *version = versions; *version; version++)
        json_object_array_add(list, json_object_new_string(*version));
    return list;
}

static json_object *introduction(const Server *server)
{
    json_object *result = json_tokener_parse(abilities);
    g_autoptr(GString) instructions = g_string_new(text_of(result, "instructions"));
    for (char **folder = server->folders; *folder; folder++) {
        g_autofree char *whole = realpath(*folder, NULL);
        g_string_append_printf(instructions, "\n%s", whole ? whole : *folder);
    }
    if (!server->folders[0])
        g_string_append(instructions, " none.");
    set_text(result, "instructions", instructions->str);
    return result;
}

static json_object *initialize(const Server *server, json_object *params)
{
    const char *asked = text_of(params, "protocolVersion");
    json_object *result = introduction(server);
    set_text(result, "protocolVersion",
             asked && g_strv_contains(handshake_versions, asked) ? asked : handshake_versions[0]);
    json_object_object_add(result, "serverInfo", json_tokener_parse(server_info));
    return success(result);
}

static json_object *cacheable(json_object *result, const char *member, json_object *taken)
{
    json_object_object_add(result, member, taken);
    json_object_object_add(result, "ttlMs", json_object_new_int(3600 * 1000));
    set_text(result, "cacheScope", "private");
    return success(result);
}

static void report_progress(void *data)
{
    Job *job = data;
    double fraction = scu_progress_fraction(job->progress);
    if (fraction <= job->reported || job->cancelled)
        return;
    job->reported = fraction;
    g_autoptr(json_object) notice = json_tokener_parse(
        "{'jsonrpc': '2.0', 'method': 'notifications/progress', 'params': {'total': 1}}");
    json_object *params = json_object_object_get(notice, "params");
    json_object_object_add(params, "progressToken", json_object_get(job->progress_token));
    json_object_object_add(params, "progress", json_object_new_double(fraction));
    print_json(notice);
}

static json_object *call_tool(Server *server, Job *job, json_object *params)
{
    json_object *arguments = json_object_object_get(params, "arguments");
    if (!text_of(params, "name") ||
        (arguments && !json_object_is_type(arguments, json_type_object)))
        return failure(INVALID_PARAMS, "A call has a tool's name, and an object of arguments");
    job->progress_token =
        json_object_object_get(json_object_object_get(params, "_meta"), "progressToken");
    g_autoptr(Ticker) ticker = job->progress_token ? ticker_start(report_progress, job) : NULL;
    json_object *result =
        tools_call(server->tools, text_of(params, "name"), arguments, job->progress);
    if (result)
        return success(result);
    g_autofree char *message = g_strdup_printf("Unknown tool \"%s\"", text_of(params, "name"));
    return failure(INVALID_PARAMS, message);
}

static json_object *dispatch(Server *server, Job *job, const char *method, json_object *params)
{
    if (g_str_equal(method, "initialize"))
        return initialize(server, params);
    if (g_str_equal(method, "server/discover"))
        return cacheable(introduction(server), "supportedVersions", version_list());
    if (g_str_equal(method, "ping"))
        return success(json_object_new_object());
    if (g_str_equal(method, "tools/list"))
        return cacheable(json_object_new_object(), "tools",
                         json_object_get(tools_list(server->tools)));
    if (g_str_equal(method, "tools/call"))
        return call_tool(server, job, params);
    return failure(METHOD_NOT_FOUND, "Method not found");
}

/* For a request that names its revision. */
static json_object *dispatch_versioned(Server *server, Job *job, const char *method,
                                       json_object *params)
{
    json_object *meta = json_object_object_get(params, "_meta");
    const char *version = text_of(meta, META "protocolVersion");
    if (!g_strv_contains(versions, version)) {
        json_object *response = failure(UNSUPPORTED_VERSION, "Unsupported protocol version");
        json_object *data = json_object_new_object();
        json_object_object_add(data, "supported", version_list());
        set_text(data, "requested", version);
        json_object_object_add(json_object_object_get(response, "error"), "data", data);
        return response;
    }
    if (!json_object_object_get(meta, META "clientCapabilities"))
        return failure(INVALID_PARAMS, "The request lacks " META "clientCapabilities");

    json_object *response = dispatch(server, job, method, params);
    json_object *result = json_object_object_get(response, "result");
    if (result) {
        json_object *about = json_object_new_object();
        json_object_object_add(about, META "serverInfo", json_tokener_parse(server_info));
        json_object_object_add(result, "_meta", about);
        set_text(result, "resultType", "complete");
    }
    return response;
}

/* NULL where no response is due. */
static json_object *respond(Server *server, Job *job, json_object *message)
{
    json_object *id = json_object_object_get(message, "id");
    json_object *params = json_object_object_get(message, "params");
    const char *method = text_of(message, "method");
    bool is_response = json_object_object_get_ex(message, "result", NULL) ||
                       json_object_object_get_ex(message, "error", NULL);
    if (is_response || (method && !json_object_object_get_ex(message, "id", NULL)))
        return NULL;

    bool has_id =
        json_object_is_type(id, json_type_int) || json_object_is_type(id, json_type_string);
    json_object *response;
    if (!job->message)
        response = failure(PARSE_ERROR, "Parse error");
    else if (!method || !has_id || g_strcmp0(text_of(message, "jsonrpc"), "2.0") != 0)
        response = failure(INVALID_REQUEST, "Invalid request");
    else if (text_of(json_object_object_get(params, "_meta"), META "protocolVersion"))
        response = dispatch_versioned(server, job, method, params);
    else
        response = dispatch(server, job, method, params);
    set_text(response, "jsonrpc", "2.0");
    /* JSON-RPC would answer with a null id, which the protocol's schema forbids. */
    if (has_id)
        json_object_object_add(response, "id", json_object_get(id));
    return response;
}

static json_object *respond_to_batch(Server *server, Job *job)
{
    g_autoptr(json_object) responses = json_object_new_array();
    for (size_t i = 0; i < json_object_array_length(job->message); i++) {
        json_object *response = respond(server, job, json_object_array_get_idx(job->message, i));
        if (response)
            json_object_array_add(responses, response);
    }
    return json_object_array_length(responses) > 0 ? g_steal_pointer(&responses) : NULL;
}

static void answer(void *taken, void *data)
{
    Server *server = data;
    Job *job = taken;
    bool is_batch = json_object_is_type(job->message, json_type_array) &&
                    json_object_array_length(job->message) > 0;
    g_autoptr(json_object) response =
        is_batch ? respond_to_batch(server, job) : respond(server, job, job->message);
    if (response && !job->cancelled)
        print_json(response);

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&server->lock);
    g_queue_remove(&server->pending, job);
    json_object_put(job->message);
    scu_progress_unref(job->progress);
    g_free(job->id);
    g_free(job);
}

static void receive(Server *server, GThreadPool *answerer, const char *line)
{
    json_object *message = json_tokener_parse(line);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&server->lock);
    json_object *cancelled =
        json_object_object_get(json_object_object_get(message, "params"), "requestId");
    if (cancelled && g_strcmp0(text_of(message, "method"), "notifications/cancelled") == 0) {
        for (GList *link = server->pending.head; link; link = link->next) {
            Job *job = link->data;
            if (g_str_equal(job->id, json_line(cancelled))) {
                job->cancelled = true;
                scu_progress_cancel(job->progress);
            }
        }
    }
    Job *job = g_new(Job, 1);
    *job = (Job){message, g_strdup(json_line(json_object_object_get(message, "id"))),
                 scu_progress_new()};
    g_queue_push_tail(&server->pending, job);
    g_thread_pool_push(answerer, job, NULL);
}

int mcp_main(const Subcommand *self, char **arguments)
{
    g_auto(GStrv) folders = parse_arguments(self, arguments, NULL, NULL);
    if (!folders)
        return EXIT_USAGE;
    reserve_output();
    g_autoptr(GError) error = NULL;
    g_autoptr(Tools) tools = tools_new((const char *const *)folders, &error);
    if (!tools)
        return report_failure(error);

    Server server = {tools, folders};
    GThreadPool *answerer = g_thread_pool_new(answer, &server, 1, true, NULL);
    g_autofree char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, stdin) >= 0;) {
        if (*g_strstrip(line))
            receive(&server, answerer, line);
    }
    g_thread_pool_free(answerer, false, true);
    return tools_flush(tools, &error) ? EXIT_SUCCESS : report_failure(error);
}
