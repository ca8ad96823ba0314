export type DeviceKind = "files" | "database" | "memory";

/** What the page asks of the storage worker. */
export interface StorageWorker {
  /** This must have succeeded before any other call. */
  mount(kind: DeviceKind): Promise<void>;
  /** Answers the engine's system calls from now on. */
  serve(memory: SharedArrayBuffer, mailbox: number): void;
  /** Gives the path at which the engine can read it. */
  receive(file: File): Promise<string>;
  makeTemporaryFolder(): Promise<string>;
  removeTree(path: string): Promise<void>;
  /** One file as it is, or else a ZIP of all that is at the paths. */
  pack(paths: string[], zipName: string): Promise<{ name: string; blob: Blob }>;
}
