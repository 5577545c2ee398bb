import { dataPaths } from '@/model/config/storage-paths';
import { memberNamed, type Sight } from '../look';
import { observeClaim } from '../observe/pod-facts';
import type { Pass } from '../pass-state';
import { sendRemove } from '../steps/pod-control';
import type { Claim } from '../store';

/**
 * Deletes the files of the Aerospike namespaces that a claim's server has dropped. Otherwise adding
 * one again would load its old records, also the deleted ones.
 */
export async function removeDroppedFiles(pass: Pass, sight: Sight, claim: Claim): Promise<void> {
  const { pod, volume, holds, footprints = {} } = observeClaim(claim);
  const { object, server, contents } = memberNamed(sight, pod) ?? {};
  if (!object || !server || contents?.onRestart === undefined) return;
  const { config, mounts } = contents;
  const inUse = Object.values(config.namespaces).flatMap(dataPaths);
  const paths = holds
    .filter((name) => !Object.hasOwn(config.namespaces, name))
    .flatMap((name) => footprints[name]?.locations ?? [])
    .flatMap((location) =>
      mounts.flatMap((mount) => {
        const prefix = `${[mount.source, volume, mount.subPath].join(':')}:`;
        const isOnIt = mount.volume === volume && location.startsWith(prefix);
        return isOnIt ? `${mount.path}/${location.slice(prefix.length)}`.replace(/\/+/g, '/') : [];
      }),
    );
  for (const path of paths.filter((each) => !inUse.includes(each))) {
    await sendRemove(pass, object, path);
    pass.event({
      reason: 'FileDeleted',
      message: `${pod}: deleted ${path}, of a dropped namespace`,
    });
  }
}
