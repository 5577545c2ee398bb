import { z } from 'zod';
import { erase, type DataFile } from '../aerospike/machine';
import { SavedState } from '../saved-state';

const savedFiles = z.array(
  z.object({ path: z.string(), namespace: z.string(), records: z.base64() }),
);

/** The data files on one volume. A block device is the file with the empty path. */
export class Disk {
  readonly files = new Map<string, DataFile>();

  constructor(
    readonly name: string,
    private readonly saved?: SavedState<z.infer<typeof savedFiles>>,
  ) {
    for (const { path, namespace, records } of saved?.read(name) ?? []) {
      const partitions = new Uint8Array(Buffer.from(records, 'base64'));
      this.files.set(path, { contents: { namespace, records: partitions } });
    }
  }

  get hasData(): boolean {
    return [...this.files.values()].some((file) => file.contents);
  }

  open(path: string): DataFile {
    const file = this.files.get(path) ?? {};
    this.files.set(path, file);
    return file;
  }

  save(): void {
    const files = [...this.files].flatMap(([path, { contents }]) =>
      contents
        ? { ...contents, path, records: Buffer.from(contents.records).toString('base64') }
        : [],
    );
    if (files.length) this.saved?.write(this.name, files);
  }

  wipe(): void {
    this.files.forEach(erase);
    this.files.clear();
    this.saved?.remove(this.name);
  }
}

/** The disks that outlive pods, and the sandbox too: PersistentVolumes and host paths. */
export class Disks {
  private readonly disks = new Map<string, Disk>();
  private readonly saved;

  constructor(folder: string) {
    this.saved = new SavedState(folder, savedFiles);
  }

  named(name: string): Disk {
    const disk = this.disks.get(name) ?? new Disk(name, this.saved);
    this.disks.set(name, disk);
    return disk;
  }

  destroy(name: string): void {
    this.named(name).wipe();
    this.disks.delete(name);
  }
}
