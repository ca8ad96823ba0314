export interface Status {
  size: number;
  /** In milliseconds since 1970. */
  modified: number;
}

/** The bytes of one file. It is empty until it is written, and takes one call at a time. */
export interface Contents {
  status(): Promise<Status>;
  /** Gives the number of bytes, which falls short only at the end of the file. */
  read(into: Uint8Array, offset: number): Promise<number>;
  write(bytes: Uint8Array, offset: number): Promise<void>;
  truncate(size: number): Promise<void>;
  /** Makes what has been written durable. */
  flush(): Promise<void>;
  /** Lets go of what it holds until it is next used. */
  close(): Promise<void>;
  /** For the share sheet. It may become unreadable once the file changes. */
  snapshot(): Promise<Blob>;
  remove(): Promise<void>;
}

/** A flat set of files, somewhere in the browser. */
export interface Device {
  names(): Promise<string[]>;
  file(name: string): Contents;
}
