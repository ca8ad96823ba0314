// The services' worker. It answers the calls of web/engine/services/call.c, in the engine's heap.
import { finishCall } from "./call";
import { openDecoder } from "./decoder";
import { openGif } from "./gif";
import { openMp4 } from "./mp4";
import type { Bytes, Opened, Service } from "./service";
import { openText } from "./text";
import { openFont, openFonts } from "./typefaces";
import { openWebp } from "./webp";

type Method<Result> = (args: never, bytes: Bytes) => Result | Promise<Result>;

const classes: Record<string, Method<Opened>> = {
  text: openText,
  font: openFont,
  fonts: openFonts,
  decoder: openDecoder,
  GIF: openGif,
  MP4: openMp4,
  WebP: openWebp,
};
const objects = new Map<number, Service>();

interface Request {
  owner: number;
  method: string;
  arguments: never;
}

async function answer(request: string, bytes: Bytes): Promise<unknown> {
  const { owner, method, arguments: args } = JSON.parse(request) as Request;
  const open = classes[method];
  if (open) {
    const [service, reply] = await open(args, bytes);
    objects.set(owner, service);
    return reply;
  }
  const service = objects.get(owner) as Record<string, Method<unknown>> | undefined;
  if (method === "close") objects.delete(owner);
  return service?.[method]?.(args, bytes);
}

addEventListener("message", ({ data }: MessageEvent<[SharedArrayBuffer, number]>) => {
  const [heap, call] = data;
  const [, text, textSize, bytes, size] = new Uint32Array(heap, call, 5);
  const request = new TextDecoder().decode(new Uint8Array(heap, text, textSize).slice());
  void answer(request, new Uint8Array(heap, bytes, size))
    .catch((error: unknown) => ({ error: error instanceof Error ? error.message : String(error) }))
    .then((reply) => finishCall(heap, call, reply ?? {}));
});

postMessage("loaded");
