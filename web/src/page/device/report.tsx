// A page of what this device can do, for a painter to check a pen or to report a problem.
import { type Signal, signal, useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { Input } from "../../protocol";
import { Surface } from "../canvas/surface";
import { CaptionButton } from "../controls/buttons";
import { Dialog } from "../core/dialog";
import { pageProblem } from "../core/messages";
import { capabilities, type Rows } from "./capabilities";
import { PenMeter } from "./pen-meter";
import { measureSpeed } from "./speed";

const PAD = "device";

export const showsDeviceReport = signal(false);

function Table({ rows }: { rows: Signal<Rows> }) {
  return (
    <table>
      <tbody>
        {rows.value.map(([title, value]) => (
          <tr>
            <th scope="row">{title}</th>
            <td>{value}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

async function copy(rows: Rows): Promise<void> {
  try {
    await navigator.clipboard.writeText(rows.map((row) => row.join(": ")).join("\n"));
  } catch {
    pageProblem.value = "This browser would not copy the report. Take a screenshot instead.";
  }
}

function Report() {
  const meter = useMemo(() => new PenMeter(), []);
  const pen = useSignal(meter.rows);
  const speed = useSignal<Rows>([]);
  const browser = useSignal<Rows>([]);
  const measuring = useSignal(false);
  useEffect(() => void capabilities().then((rows) => (browser.value = rows)), []);

  const takeSamples = (samples: Input[]) => {
    for (const sample of samples) meter.add(sample);
    pen.value = meter.rows;
  };
  const measure = async () => {
    measuring.value = true;
    speed.value = await measureSpeed(PAD).catch((error: unknown): Rows => [
      ["Stopped", (error as Error).message],
    ]);
    measuring.value = false;
  };
  return (
    <Dialog
      name="device"
      title="This Device"
      header={
        <CaptionButton
          caption={{ title: "Copy the Report" }}
          onClick={() => void copy([...browser.value, ...pen.value, ...speed.value])}
        />
      }
      onClose={() => (showsDeviceReport.value = false)}
    >
      <section>
        <h3>Pen</h3>
        <Surface name={PAD} label="Sheet for trying the pen" onInput={takeSamples} />
        <Table rows={pen} />
        <h3>Speed</h3>
        <Table rows={speed} />
        <CaptionButton
          caption={{ title: measuring.value ? "Measuring…" : "Measure" }}
          class="accept"
          disabled={measuring.value}
          onClick={() => void measure()}
        />
      </section>
      <section>
        <h3>Browser</h3>
        <Table rows={browser} />
      </section>
    </Dialog>
  );
}

export function DeviceReport() {
  return showsDeviceReport.value ? <Report /> : null;
}
