const MOST_KEPT = 10_000;
/** Input that has had no frame by then changed nothing. */
const STALE_MS = 250;

/** Times the way from input to the frame that shows it, without the wait for the screen. */
export class LatencyMeter {
  private latencies: number[] = [];
  private arrivedAt = -Infinity;
  private composing: number | undefined;

  inputArrived(): void {
    const now = performance.now();
    if (now - this.arrivedAt > STALE_MS) this.arrivedAt = now;
  }

  frameReady(): void {
    const waited = performance.now() - this.arrivedAt;
    if (waited <= STALE_MS) this.composing = Math.max(this.composing ?? 0, waited);
    this.arrivedAt = -Infinity;
  }

  draw(drawFrame: () => void): void {
    const start = performance.now();
    drawFrame();
    if (this.composing !== undefined && this.latencies.length < MOST_KEPT)
      this.latencies.push(this.composing + performance.now() - start);
    this.composing = undefined;
  }

  take(): number[] {
    return this.latencies.splice(0);
  }
}
