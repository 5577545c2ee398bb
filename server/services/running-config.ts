import type { ServerConfig } from '@/model/config/types';
import { podAnnotations } from '@/model/names';
import type { VolumeMount } from '@/model/resolve/types';
import type { Pod } from '@/operator/store';

export function contentsOf({ metadata: { annotations = {} } }: Pod) {
  try {
    return {
      config: JSON.parse(annotations[podAnnotations.config] ?? '') as ServerConfig,
      mounts: JSON.parse(annotations[podAnnotations.mounts] ?? '') as VolumeMount[],
      configHash: annotations[podAnnotations.configHash],
    };
  } catch {
    return undefined;
  }
}
