import type { Build } from './build';
import type { PartitionSet } from './partition-set';

/** A data file or a device. A new one is `{}`, and the server fills it in. */
export interface DataFile {
  /** A device's size. A file's size is in the config. */
  bytes?: number;
  contents?: { namespace: string; records: PartitionSet };
}

/** Destroys a file's records, also for the judge, which remembers every copy that it has seen. */
export function erase(file: DataFile): void {
  file.contents?.records.fill(0);
  delete file.contents;
}

/** All that a server knows of where it runs. */
export interface Machine {
  /** The pod's name, by which faults and the judge's record refer to the server. */
  name: string;
  ip: string;
  build: Build;
  openFileLimit: number;
  hasFolder(path: string): boolean;
  /** Returns the same object for as long as the file lasts, or why it cannot be opened. */
  open(path: string, kind: 'file' | 'device'): DataFile | string;
  /** The server has changed what is in its files. */
  flushed?(): void;
  resolve(host: string): string | undefined;
  /** One line to the console sink. */
  log(line: string): void;
}
