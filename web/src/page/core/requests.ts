// What the studio asks of the page, such as choosing a file.
import type { JsonObject } from "../../protocol";
import { engine } from "./engine";

/** It gives the answer, if the request wants one. */
type Server = (request: JsonObject) => unknown;

export function serveRequest(op: string, server: Server): void {
  async function serve(id: number, request: JsonObject): Promise<void> {
    let answer: unknown = null;
    try {
      answer = await server(request);
    } finally {
      if (id) engine.post("answer", id, (answer ?? null) as string[] | null);
    }
  }
  engine.on("request", (id, request) => {
    if (request["op"] === op) void serve(id, request);
  });
}
