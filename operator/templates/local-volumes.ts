import type { KubeClient } from '@/clients/kubernetes';
import type { TemplateSpec } from '@/model/api/template';
import type { Finding } from '@/model/findings';
import { withOverrides } from '@/model/resolve/template';
import type { ResolvedCluster } from '@/model/resolve/types';
import { readStorageClasses } from '../surroundings';

/** For `storage.localPVRequired`, which only the live storage classes can answer. */
export async function localVolumeWarnings(
  kube: KubeClient,
  { spec, racks }: ResolvedCluster,
  template: TemplateSpec | undefined,
): Promise<Finding[]> {
  if (!withOverrides(spec, template).storage?.localPVRequired) return [];
  const origin = spec.overrides?.storage?.localPVRequired ? 'spec.overrides' : 'template';
  const path = `${origin}.storage.localPVRequired`;
  const classes = await readStorageClasses(kube);
  if (!classes)
    return [{ path, message: 'Unchecked: that takes the right to list storage classes.' }];
  const bindsLate = (name?: string) =>
    classes.some(
      (each) => each.waitsForConsumer && (name === undefined ? each.isDefault : each.name === name),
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
