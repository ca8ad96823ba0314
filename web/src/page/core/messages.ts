// What the page itself has to tell the painter. The studio's own messages are panels.
import { signal } from "@preact/signals";

/** A sentence that shows as a banner until it is dismissed. */
export const pageProblem = signal<string | null>(null);

/** The page can do no more. The sentence takes its place, with a button that reloads it. */
export const fatalProblem = signal<string | null>(null);
