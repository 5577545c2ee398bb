import type { Build } from './build';
import type { DataFile } from './data-file';

export type { DataFile };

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
