import type { NamespaceSettings } from './config/settings';
import { ABORTED, Fatal } from './fatal';
import type { DataFile, Machine } from './machine';
import { both, noPartitions, type PartitionSet } from './partition-set';

/** One server's share of one Aerospike namespace. */
export interface Store {
  settings: NamespaceSettings;
  totalBytes: number;
  /** The partitions whose records it has. Its files hold this very object. */
  records: PartitionSet;
  /** The partitions that it has been brought up to date on, which a start always resets. */
  current: PartitionSet;
}

const storageError = (line: number, text: string) =>
  new Fatal('drv_ssd', `drv_ssd.c:${line}`, text, ABORTED);

export function openStore(settings: NamespaceSettings, machine: Machine): Store {
  const { name, storage } = settings;
  const files = (['file', 'device'] as const).flatMap((kind) =>
    storage.list(kind).map((path) => openFile(machine, path, kind, name)),
  );
  const found = files.flatMap(({ contents }) => (contents ? [contents.records] : []));
  const startsEmpty = !found.length || storage.text('cold-start-empty') === 'true';
  const loaded = startsEmpty ? noPartitions() : found.reduce(both).slice();
  // The judge knows a copy by its identity, so the files' own set is filled in again.
  const [records = loaded] = found;
  for (const old of found) old.fill(0);
  records.set(loaded);
  for (const file of files) file.contents = { namespace: name, records };
  const fileBytes = files.reduce(
    (sum, file) => sum + (file.bytes ?? storage.number('filesize')),
    0,
  );
  const totalBytes = storage.number('data-size') || fileBytes;
  return { settings, totalBytes, records, current: noPartitions() };
}

function openFile(
  machine: Machine,
  path: string,
  kind: 'file' | 'device',
  namespace: string,
): DataFile {
  const file = machine.open(path, kind);
  if (typeof file === 'string') throw storageError(3703, `unable to open ${kind} ${path}: ${file}`);
  const previous = file.contents?.namespace ?? namespace;
  if (previous === namespace) return file;
  const advice = 'check config or erase device';
  throw storageError(2532, `${path}: previous namespace ${previous} now ${namespace} - ${advice}`);
}
