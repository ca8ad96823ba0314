import type { Input } from "../../protocol";
import type { Rows } from "./capabilities";

const deviceTitles = { mouse: "Mouse", pen: "Pen", eraser: "Eraser end", finger: "Finger" };

/** The latest of a value, and the range that it has covered. */
class Range {
  private latest = NaN;
  private least = Infinity;
  private most = -Infinity;

  add(value = 0): void {
    this.latest = value;
    this.least = Math.min(this.least, value);
    this.most = Math.max(this.most, value);
  }

  words(unit: string): string {
    const show = (value: number) => `${Math.round(value)}${unit}`;
    if (Number.isNaN(this.latest)) return "–";
    return `${show(this.latest)} (${show(this.least)} to ${show(this.most)})`;
  }
}

/** Sums up the samples that a pad is given. */
export class PenMeter {
  private device = "Draw on the sheet";
  private hovers = false;
  private readonly pressure = new Range();
  private readonly tiltX = new Range();
  private readonly tiltY = new Range();
  private readonly barrel = new Range();
  private stroke = { began: 0, latest: 0, samples: 0 };
  private predictedSeconds = 0;

  add(sample: Input): void {
    const { phase, device, time, held } = sample;
    if (phase === "prediction")
      this.predictedSeconds = Math.max(this.predictedSeconds, time - this.stroke.latest);
    if (phase === "press") this.stroke = { began: time, latest: time, samples: 0 };
    if (phase !== "motion") return;
    const isPen = device === "pen" || device === "eraser";
    this.device = deviceTitles[device];
    this.hovers ||= isPen && !held;
    if (!held) return;
    this.stroke.latest = time;
    this.stroke.samples++;
    if (!isPen) return;
    this.pressure.add(100 * (sample.pressure ?? 0));
    this.tiltX.add(sample.tiltX);
    this.tiltY.add(sample.tiltY);
    this.barrel.add(sample.barrel);
  }

  get rows(): Rows {
    const { began, latest, samples } = this.stroke;
    return [
      ["Device", this.device],
      ["Pressure", this.pressure.words("%")],
      ["Tilt to the right", this.tiltX.words("°")],
      ["Tilt towards you", this.tiltY.words("°")],
      ["Barrel rotation", this.barrel.words("°")],
      ["Hover", this.hovers ? "Yes" : "Not seen"],
      ["Samples a second", latest > began ? (samples / (latest - began)).toFixed(0) : "–"],
      ["Predicted ahead", `${(1000 * this.predictedSeconds).toFixed(0)} ms`],
    ];
  }
}
