import { describe, expect, test } from 'vitest';
import { parsePodName } from '@/model/names';
import { placementHash } from '@/model/resolve/pod-settings';
import { resolveCluster } from '@/model/resolve/resolve';
import { validateCluster } from '@/model/validate/cluster';
import { contentsOf } from '@/operator/observe/pod-facts';
import { readRecordings } from '../../support/recordings';

// A failure here means that an upgrade would restart running pods. Mend the code, not the recording.
describe.for(readRecordings())('a cluster of release $release', ({ ofKind }) => {
  test.for(ofKind('AerospikeCluster'))('$metadata.name resolves to what it runs', (cluster) => {
    const template = cluster.status.templateSnapshot?.spec;
    expect(validateCluster(cluster, { template }).errors).toEqual([]);
    const desired = resolveCluster(cluster, template);
    const pods = ofKind('Pod').filter(({ metadata }) => metadata.name in cluster.status.pods);
    expect(pods).toHaveLength(desired.size);

    for (const pod of pods) {
      const { name, annotations } = pod.metadata;
      const place = parsePodName(desired.name, name);
      const rack = desired.racks.find(({ id }) => id === place.rack);
      const { config, configHash, podSpecHash, mounts, revision } = rack;
      expect(contentsOf(pod)).toEqual({
        ...{ config, configHash, podSpecHash, mounts, revision },
        image: desired.image,
        valuesChanged: false,
      });
      expect(placementHash(desired, rack, 'bestEffort')).toBe(
        annotations['acko.io/placement-hash'],
      );
      expect(`${rack.nodeIdPrefix}${place.ordinal}`.toUpperCase()).toBe(
        cluster.status.pods[name].nodeID,
      );
    }
  });
});
