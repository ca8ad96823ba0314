import { signal } from "@preact/signals";
import { Dialog } from "../core/dialog";
import { version } from "../core/platform";
import { serveRequest } from "../core/requests";

const showsAbout = signal(false);
serveRequest("about", () => (showsAbout.value = true));
serveRequest("guide", () => void open("manual/guide.html", "_blank", "noopener"));

export function About() {
  if (!showsAbout.value) return null;
  return (
    <Dialog name="about" title={`Scumble ${version}`} onClose={() => (showsAbout.value = false)}>
      <p>A painting program for people who draw with a pen.</p>
      <p>It runs wholly on this device, and sends your paintings nowhere.</p>
      <a class="button" href="licences.html" target="_blank">
        Licences and Source Code
      </a>
    </Dialog>
  );
}
