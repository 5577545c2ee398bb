import { kinds } from '@/clients/kubernetes';
import {
  dataVolume,
  fileNamespace,
  IMAGE,
  memoryCluster,
  memoryNamespace,
} from '@/test/support/manifests';

export function inMemory({ size = 2, copies = 2 } = {}) {
  return {
    size,
    image: IMAGE,
    aerospikeConfig: { namespaces: [memoryNamespace('cache', copies)] },
  };
}

export function volume(name, fields = {}) {
  return dataVolume({ name, aerospike: { path: `/opt/aerospike/${name}` }, ...fields });
}

export function onDisk({ size = 2, volumes = [volume('data')] } = {}) {
  const aerospikeConfig = { namespaces: [fileNamespace('orders')] };
  return { size, image: IMAGE, storage: { volumes }, aerospikeConfig };
}

/** What a colleague with kubectl does in the test's Kubernetes namespace. */
export function clustersIn(kube, namespace) {
  return {
    create: (name, spec, metadata = {}) =>
      kube.create(kinds.cluster, {
        ...memoryCluster(),
        metadata: { name, namespace, ...metadata },
        spec,
      }),
    read: (name) => kube.get(kinds.cluster, { namespace, name }),
    change: (name, spec) => kube.patch(kinds.cluster, { namespace, name }, { spec }),
    pod: (name) => kube.get(kinds.pod, { namespace, name }),
  };
}
