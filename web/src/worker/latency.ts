const MOST_KEPT = 10_000;

/** Times the way from input to the frame that shows it, without the wait for the screen. */
export class LatencyMeter {
  private latencies: number[] = [];
  private arrivedAt: number | undefined;
  private composing: number | undefined;

  inputArrived(): void {
    this.arrivedAt ??= performance.now();
  }

  forgetInput(): void {
    this.arrivedAt = undefined;
  }

  frameReady(): void {
    if (this.arrivedAt === undefined) return;
    this.composing = Math.max(this.composing ?? 0, performance.now() - this.arrivedAt);
    this.arrivedAt = undefined;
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
