import { render } from "preact";
import type { JsonObject } from "../protocol";
import { App } from "./app";
import { serveTyping } from "./canvas/typing";
import { colorSpace, engine } from "./core/engine";
import { fatalProblem } from "./core/messages";
import { serveClipboard } from "./services/clipboard";
import { offerFonts } from "./services/fonts";
import { prepareVideo } from "./services/video";
import { routeKeys } from "./shell/focus";
import { takeOverWindow } from "./shell/window";
import "./style.css";

/** For scripts, and the browser's console. */
const scumble = { engine, run: (command: JsonObject) => engine.call("run", command) };
Object.assign(window, { scumble });

engine.on("crashed", (reason) => (fatalProblem.value ??= reason));
takeOverWindow();
routeKeys();
serveClipboard();
serveTyping();
offerFonts();
prepareVideo();
render(<App />, document.body.appendChild(document.createElement("div")));
engine.post("resume");

try {
  colorSpace.value = (await engine.started).colorSpace;
} catch (error) {
  fatalProblem.value ??= (error as Error).message;
}
document.querySelector("#starting")?.remove();
