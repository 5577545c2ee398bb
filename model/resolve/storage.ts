import type { StorageSpec, VolumeSpec } from '../api/cluster';
import type { ResolvedCluster, ResolvedRack, ResolvedVolume, VolumeMount } from './types';

export const VOLUME_SOURCES = [
  'persistentVolume',
  'emptyDir',
  'hostPath',
  'secret',
  'configMap',
] as const;

export function isBlockVolume(volume: VolumeSpec): boolean {
  return volume.source.persistentVolume?.volumeMode === 'Block';
}

function resolveVolume(volume: VolumeSpec, storage: StorageSpec): ResolvedVolume {
  const byMode = isBlockVolume(volume) ? storage.blockVolumePolicy : storage.filesystemVolumePolicy;
  const policy = volume.source.persistentVolume && byMode;
  return {
    ...volume,
    initMethod: volume.initMethod ?? policy?.initMethod ?? 'none',
    wipeMethod: volume.wipeMethod ?? policy?.wipeMethod ?? 'none',
    cascadeDelete: volume.cascadeDelete ?? policy?.cascadeDelete ?? false,
  };
}

export function resolveStorage(storage: StorageSpec = {}): ResolvedRack['storage'] {
  const volumes = (storage.volumes ?? []).map((volume) => resolveVolume(volume, storage));
  return { ...storage, volumes };
}

export function serverMounts(volumes: VolumeSpec[]): VolumeMount[] {
  return volumes.flatMap(({ name, source: sources, aerospike }) => {
    const source = VOLUME_SOURCES.find((kind) => sources[kind]);
    if (!aerospike || !source) return [];
    const subPath = aerospike.subPath ?? aerospike.subPathExpr;
    return [{ volume: name, path: aerospike.path, source, ...(subPath && { subPath }) }];
  });
}

/** Whether the rack's servers always load their files, at the price of deleted records returning. */
export function keepsOnRestart({ racks }: ResolvedCluster, rack: number): boolean {
  return racks.find(({ id }) => id === rack)?.storage.onRestart === 'Keep';
}
