// What call.c calls. It runs on the studio's thread, which owns the services' worker.
addToLibrary({
  web_post_service_call__proxy: "async",
  web_post_service_call: (call) => Module["callService"](call),
});
