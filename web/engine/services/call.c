#include "call.h"

#include "base/error.h"

#include <stdatomic.h>

/* It must agree with web/src/services/main.ts. */
typedef struct {
    atomic_int is_done;
    const char *request;
    size_t request_size;
    const void *bytes;
    size_t size;
    char reply[4096];
} Call;

/* In imports.js. */
void web_post_service_call(Call *call);

json_object *web_service_call(const void *owner, const char *method, json_object *arguments,
                              const void *bytes, size_t size, GError **error)
{
    g_autoptr(json_object) request = scu_json_format("{'owner': %u, 'method': %s, 'arguments': %p}",
                                                     GPOINTER_TO_UINT(owner), method, arguments);
    Call call = {.bytes = bytes, .size = size};
    call.request =
        json_object_to_json_string_length(request, JSON_C_TO_STRING_PLAIN, &call.request_size);
    web_post_service_call(&call);
    while (!call.is_done)
        __builtin_wasm_memory_atomic_wait32((int *)&call.is_done, false, -1);

    g_autoptr(json_object) reply = json_tokener_parse(call.reply);
    const char *reason = scu_json_get_text(reply, "error");
    if (reason)
        g_set_error_literal(error, SCU_ERROR, SCU_ERROR_UNSUPPORTED, reason);
    return reason ? NULL : g_steal_pointer(&reply);
}

bool web_service_run(const void *owner, const char *method, json_object *arguments,
                     const void *bytes, size_t size, GError **error)
{
    g_autoptr(json_object) reply = web_service_call(owner, method, arguments, bytes, size, error);
    return reply != NULL;
}

void web_service_close(const void *owner)
{
    web_service_run(owner, "close", NULL, NULL, 0, NULL);
}
