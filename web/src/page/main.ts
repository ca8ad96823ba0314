// A bare page: the canvas, a pen, and `scumble.run`.
import { Engine } from "../client";
import { Held, type Input, type JsonObject } from "../protocol";

const engine = new Engine();
const surface = document.querySelector("main") as HTMLElement;
engine.mount("main", surface);
engine.post("resume");
Object.assign(window, {
  scumble: { engine, run: (command: JsonObject) => engine.call("run", command) },
});
engine.started.catch((error: unknown) => {
  surface.textContent = (error as Error).message;
});

function sampleOf(phase: Input["phase"], event: PointerEvent): Input {
  const { pointerType, pressure, tiltX, tiltY, twist } = event;
  return {
    phase,
    device: pointerType === "pen" ? "pen" : pointerType === "touch" ? "finger" : "mouse",
    time: event.timeStamp / 1000,
    x: event.clientX,
    y: event.clientY,
    pressure,
    tiltX,
    tiltY,
    barrel: twist,
    button: Held.primary,
    held: event.buttons & 1 ? Held.primary : 0,
    finger: event.pointerId,
  };
}

surface.onpointerdown = (event) => {
  surface.setPointerCapture(event.pointerId);
  engine.post("input", "main", [sampleOf("press", event)]);
};
surface.onpointermove = (event) => {
  const samples = event.getCoalescedEvents().map((each) => sampleOf("motion", each));
  engine.post("input", "main", samples);
};
surface.onpointerup = (event) => {
  engine.post("input", "main", [sampleOf("release", event)]);
};
