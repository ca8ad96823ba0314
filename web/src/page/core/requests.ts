// What the studio asks of the page, such as choosing a file.
import type { JsonObject } from "../../protocol";
import { engine } from "./engine";

/** It gives the answer, if the request wants one. */
type Server = (request: JsonObject) => unknown;

const servers = new Map<string, Server>();

export function serveRequest(op: string, server: Server): void {
  servers.set(op, server);
}

async function serve(id: number, request: JsonObject): Promise<void> {
  let answer: unknown = null;
  try {
    answer = await servers.get(request["op"] as string)?.(request);
  } finally {
    if (id) engine.post("answer", id, (answer ?? null) as string[] | null);
  }
}

engine.on("request", (id, request) => void serve(id, request));
