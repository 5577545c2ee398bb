import { isApiError, kinds, type KubeClient } from '@/clients/kubernetes';
import type { TemplateSpec } from '@/model/api/template';
import type { Finding } from '@/model/findings';
import { DEFAULT_STORAGE_CLASS } from '@/model/names';
import { withOverrides } from '@/model/resolve/template';
import type { ResolvedCluster } from '@/model/resolve/types';

/** For `storage.localPVRequired`, which only the live storage classes can answer. */
export async function localVolumeWarnings(
  kube: KubeClient,
  { spec, racks }: ResolvedCluster,
  template: TemplateSpec | undefined,
): Promise<Finding[]> {
  if (!withOverrides(spec, template).storage?.localPVRequired) return [];
  const origin = spec.overrides?.storage?.localPVRequired ? 'spec.overrides' : 'template';
  const path = `${origin}.storage.localPVRequired`;
  const classes = await kube.list(kinds.storageClass).catch((error: unknown) => {
    if (isApiError(error, 403)) return undefined;
    throw error;
  });
  if (!classes)
    return [{ path, message: 'Unchecked: that takes the right to list storage classes.' }];
  const late = classes.filter(
    ({ volumeBindingMode }) => volumeBindingMode === 'WaitForFirstConsumer',
  );
  const bindsLate = (name?: string) =>
    late.some(({ metadata }) =>
      name === undefined
        ? metadata.annotations?.[DEFAULT_STORAGE_CLASS] === 'true'
        : metadata.name === name,
    );
  const used = racks
    .flatMap(({ storage }) => storage.volumes)
    .flatMap(({ source }) => source.persistentVolume ?? [])
    .map(({ storageClass }) => storageClass);
  return [...new Set(used)]
    .filter((name) => !bindsLate(name))
    .map((name) => ({
      path,
      message: `Local volumes need a storage class with volumeBindingMode WaitForFirstConsumer, or one may be made where its pod cannot run. ${name === undefined ? 'The default class' : `The class ${name}`} is missing, or binds at once.`,
    }));
}
