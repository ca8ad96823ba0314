/* What only the browser can do is done by a worker of its own, web/src/services/, while the thread
 * that asked sleeps. Any thread but the studio's may ask. */
#pragma once

#include <scumble/json.h>

/* A call is a method of the object that the worker keeps for `owner`, an address; the first names a
 * class, and makes the object. It takes the arguments, and may read and write the bytes. The reply
 * is a new object, or NULL after an error. */
json_object *web_service_call(const void *owner, const char *method, json_object *arguments,
                              const void *bytes, size_t size, GError **error);
/* The same, for a reply that is not wanted. */
bool web_service_run(const void *owner, const char *method, json_object *arguments,
                     const void *bytes, size_t size, GError **error);
/* Ends the owner's object, if it has one. */
void web_service_close(const void *owner);
