import { CLUSTER_KIND, clusterSpecSchema } from '@/model/api/cluster';
import type { ClusterStatus } from '@/model/api/status';
import { templateSpecSchema } from '@/model/api/template';
import { API_VERSION } from '@/model/names';
import { resolveCluster } from '@/model/resolve/resolve';
import type { ResolvedCluster, ResolvedRack } from '@/model/resolve/types';

const resolved = new WeakMap<ClusterStatus, ResolvedRack[]>();

export function appliedSource({ appliedSpec: spec, templateSnapshot }: ClusterStatus = {}) {
  return spec && { spec, template: templateSnapshot?.spec };
}

/** A rack as the specs had it that its pods and claims may have been made from. */
export function earlierRacks(
  { name, namespace }: ResolvedCluster,
  status: ClusterStatus,
  rack: number,
): ResolvedRack[] {
  const racks =
    resolved.get(status) ??
    [status.childrenSource, appliedSource(status)].flatMap((source) => {
      const spec = clusterSpecSchema.safeParse(source?.spec).data;
      if (!spec) return [];
      const template = spec.templateRef && templateSpecSchema.safeParse(source?.template).data;
      const metadata = { name, namespace };
      return resolveCluster(
        { apiVersion: API_VERSION, kind: CLUSTER_KIND, metadata, spec },
        template,
      ).racks;
    });
  resolved.set(status, racks);
  return racks.filter(({ id }) => id === rack);
}
