// What host.c calls in the worker: see `Host` in src/worker/module.ts.
addToLibrary({
  web_wake: () => Module["host"].wake(),
  web_redraw: (studio, parts) => Module["host"].redraw(studio, parts),
  web_show_panel__deps: ["$UTF8ToString"],
  web_show_panel: (name, json) => Module["host"].showPanel(UTF8ToString(name), UTF8ToString(json)),
  web_request: (id, json) => Module["host"].request(id, UTF8ToString(json)),
  web_give_reply: (ticket, json, isError) =>
    Module["host"].giveReply(ticket, UTF8ToString(json), isError !== 0),
  web_give_bytes: (ticket, bytes, size, width) =>
    Module["host"].giveBytes(ticket, bytes ? HEAPU8.slice(bytes, bytes + size) : null, width),
});
