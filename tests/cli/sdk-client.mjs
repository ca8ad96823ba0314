// Drives `scumble mcp` with the protocol's official client, with and without a handshake.
import assert from "node:assert/strict";
import process from "node:process";
import { Buffer } from "node:buffer";
import test from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

for (const [era, mode] of [["legacy", "legacy"], ["modern", { pin: "2026-07-28" }]]) {
  test(`a ${era} client paints, looks and cancels`, async (context) => {
    const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
    await client.connect(new StdioClientTransport({ command: process.argv[2], args: ["mcp", "."] }));
    context.after(() => client.close());
    const call = (name, args, options) => client.callTool({ name, arguments: args }, options);
    assert.equal(client.getProtocolEra(), era);

    const { tools } = await client.listTools();
    assert.ok(tools.find((tool) => tool.name === "look").annotations.readOnlyHint);

    await call("new", { width: 4096, height: 2048 });
    await call("layer_fill", { color: "#336699" });
    const [image] = (await call("look", { max: 64 })).content;
    assert.equal(Buffer.from(image.data, "base64").readUInt32BE(16), 64);
    assert.equal((await call("describe", {})).structuredContent.colors[0].color, "#336699");
    assert.ok((await call("export", { path: "../outside.png" })).isError);

    await call("adjust_noise", {});
    const before = (await call("hash", {})).structuredContent.hash;
    const stop = new globalThis.AbortController();
    const slow = { width: 20000, filter: "lanczos" };
    await assert.rejects(call("canvas_resample", slow, { signal: stop.signal, onprogress: () => stop.abort() }));
    assert.equal((await call("hash", {})).structuredContent.hash, before);
  });
}
