// Serves a folder on loopback, with the headers that threads need.
//
//     node serve.js [PORT]    serves build-web/site, and prints its address
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

export const site = join(import.meta.dirname, "../build-web/site");

/** @type {Record<string, string>} */
const types = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".jpg": "image/jpeg",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
  ".webp": "image/webp",
  ".webmanifest": "application/manifest+json",
};

const isolation = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/**
 * Without `isolated`, it is like a host that cannot set headers. Port 0 is any free one.
 * @param {{ folder?: string, port?: number, base?: string, isolated?: boolean }} options
 * @returns {Promise<{ address: string, close: () => void }>}
 */
export async function serve({ folder = site, port = 0, base = "/", isolated = true } = {}) {
  const server = createServer((request, response) => {
    // Parsing removes each "..", and nothing is decoded, so the path stays inside the folder.
    const path = URL.parse(request.url ?? "", "http://localhost")?.pathname ?? "";
    const file = join(folder, path.slice(base.length), path.endsWith("/") ? "index.html" : "");
    void stat(file)
      .catch(() => null)
      .then((status) => {
        if (!path.startsWith(base) || !status?.isFile()) return response.writeHead(404).end();
        const tag = `"${String(status.mtimeMs)}"`;
        const headers = { ...(isolated && isolation), "Cache-Control": "no-cache", ETag: tag };
        if (request.headers["if-none-match"] === tag) return response.writeHead(304, headers).end();
        response.writeHead(200, {
          ...headers,
          "Content-Type": types[extname(file)] ?? "application/octet-stream",
          "Content-Length": status.size,
        });
        return createReadStream(file)
          .on("error", () => response.destroy())
          .pipe(response);
      });
  });
  await new Promise((resolve, reject) => {
    server.on("listening", resolve).on("error", reject).listen(port, "127.0.0.1");
  });
  const bound = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    address: `http://127.0.0.1:${String(bound.port)}${base}`,
    close() {
      server.close().closeAllConnections();
    },
  };
}

if (process.argv[1] === import.meta.filename) {
  // A browser keeps paintings for each address, so the usual port is tried first.
  const asked = process.argv[2];
  const { address } = await serve({ port: Number(asked ?? 8470) }).catch(
    (/** @type {unknown} */ error) => {
      if (asked) throw error;
      return serve();
    },
  );
  console.log(`Scumble is at ${address}`);
}
