import { MiB } from '../../config/parameters/parameter';
import { listOf } from '../../config/storage-paths';
import { describeBytes, parseQuantity } from '../../quantity';
import { perRack, type TracedRack } from '../subject';
import { volumeAt } from './data-paths';
import { namespacesOf, type TracedNamespace } from './namespaces';

/** About what an idle server needs beside its data. */
const SERVER_OVERHEAD = 256 * MiB;

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

function bytesInMemory({ engine, storage }: TracedNamespace): number {
  if (engine !== 'memory') return 0;
  return Number(
    storage['data-size'] ?? Number(storage.filesize ?? 0) * listOf(storage.file).length,
  );
}

/** False for a size that Gantry supplied, or moved onto the engine. */
function isSizedOnEngine({ name, storage }: TracedNamespace, { origins }: TracedRack): boolean {
  const key = storage['data-size'] ? 'data-size' : 'filesize';
  const written = origins.find(['namespaces', name, 'storage-engine', key]);
  return (
    written !== undefined && !written.inherited && written.path.endsWith(`.storage-engine.${key}`)
  );
}

const memoryLimit = perRack((rack, report) => {
  const path = 'spec.podSpec.aerospikeContainer.resources.limits.memory';
  const written = rack.podSpec.aerospikeContainer?.resources?.limits?.memory;
  const limit = parseQuantity(written);
  if (limit === undefined) return;
  const namespaces = namespacesOf(rack);
  const data = sum(namespaces.map(bytesInMemory));
  const chosen = sum(namespaces.filter((one) => isSizedOnEngine(one, rack)).map(bytesInMemory));
  const tooMuch = `${describeBytes(data)} of data in memory cannot fit a ${written} memory limit. Raise the limit or lower data-size.`;
  if (chosen > limit) report.error(path, tooMuch);
  else if (data > limit) report.warn(path, tooMuch);
  else if (data + SERVER_OVERHEAD > limit) {
    report.warn(
      path,
      `A ${written} memory limit leaves only ${describeBytes(limit - data)} for the server and its index, so it may be killed as it fills.`,
    );
  }
});

const volumeSpace = perRack((rack, report) => {
  const files = namespacesOf(rack).flatMap(({ storage, path }) =>
    listOf(storage.file).map((file) => ({
      volume: volumeAt(file, rack),
      bytes: Number(storage.filesize ?? 0),
      path: path('storage-engine', 'filesize'),
    })),
  );
  for (const volume of rack.storage.volumes) {
    const size = volume.source.persistentVolume?.size ?? volume.source.emptyDir?.sizeLimit;
    const capacity = parseQuantity(size);
    const own = files.filter((file) => file.volume === volume);
    const path = own.at(-1)?.path;
    if (!capacity || !path) continue;
    const needed = sum(own.map(({ bytes }) => bytes));
    const data = `${describeBytes(needed)} of data files`;
    if (needed > capacity) {
      report.error(
        path,
        `${data} does not fit the ${size} volume ${volume.name}. Enlarge the volume or lower filesize.`,
      );
    } else if (needed > capacity * 0.95) {
      report.warn(
        path,
        `${data} leaves the ${size} volume ${volume.name} no room for its file system.`,
      );
    }
  }
});

export const sizingRules = [memoryLimit, volumeSpace];
