import { kinds } from '@/clients/kubernetes';
import { IMAGE, waitFor } from '../../support/fixtures';

export const MEMORY = 'storage-engine memory {\n data-size 1G\n }';
export const FILE = 'storage-engine device {\n file /data/test.dat\n filesize 1G\n }';

export const bareConfig = (engine = MEMORY, hash = 'aa') => `# config-hash: ${hash}
service {
  cluster-name db
  node-id aMY_POD_ORDINAL
}
logging {
  console {
    context any info
  }
}
network {
  service {
    port 3000
  }
  heartbeat {
    mode mesh
    port 3002
    mesh-seed-address-port db-0.db 3002
    mesh-seed-address-port db-1.db 3002
  }
  fabric {
    port 3001
  }
}
namespace test {
  ${engine}
}
`;

/** Pods that keep the pod contract and that no operator looks after, so nothing guards their data. */
export async function createBareCluster(space, options = {}) {
  const {
    size = 3,
    config = bareConfig(),
    image = IMAGE,
    annotations = {},
    sidecars = [],
    resources,
  } = options;
  const { kube, namespace } = space;
  const labels = {
    'app.kubernetes.io/name': 'aerospike-cluster',
    'app.kubernetes.io/instance': 'db',
  };
  const metadata = { namespace, name: 'db', labels };
  const hasVolume = config.includes('/data/');
  const data = (mountPath) => (hasVolume ? [{ name: 'data', mountPath }] : []);
  const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '2Gi' } } };
  const pod = {
    initContainers: [
      {
        name: 'aerospike-init',
        image,
        volumeMounts: [
          { name: 'config', mountPath: '/gantry/config' },
          ...data('/gantry/volumes/data'),
        ],
      },
    ],
    containers: [
      { name: 'aerospike-server', image, resources, volumeMounts: data('/data') },
      ...sidecars,
    ],
    volumes: [{ name: 'config', configMap: { name: 'db' } }],
    ...options.pod,
  };
  await kube.create(kinds.service, { metadata, spec: { clusterIP: 'None', selector: labels } });
  await kube.create(kinds.configMap, { metadata, data: { 'aerospike.conf': config } });
  await kube.create(kinds.statefulSet, {
    metadata,
    spec: {
      replicas: size,
      serviceName: 'db',
      podManagementPolicy: 'Parallel',
      selector: { matchLabels: labels },
      template: {
        metadata: { labels, annotations: { 'acko.io/config-hash': 'aa', ...annotations } },
        spec: pod,
      },
      volumeClaimTemplates: hasVolume ? [{ metadata: { name: 'data' }, spec: claim }] : [],
    },
  });

  const cluster = space.cluster('db');
  const podNamed = (name) => kube.get(kinds.pod, { namespace, name });
  return Object.assign(cluster, {
    pod: podNamed,
    /** Waits until `check(pod)` is truthy and does not throw. Returns the pod. */
    podUntil: (name, what, check) =>
      cluster.waitFor(`${name} ${what}`, async () => {
        const found = await podNamed(name);
        return check(found) && found;
      }),
    /** Waits until the servers are one stable cluster, after at least that many starts. */
    settled: (starts = size) =>
      waitFor('a stable cluster', async () => {
        const record = await cluster.record();
        return (
          record.stable &&
          record.members.length === size &&
          record.starts.length >= starts &&
          record
        );
      }),
    runControl: (name, args, stdin) =>
      kube.exec(
        { namespace, name },
        {
          container: 'aerospike-server',
          command: ['bash', '/gantry/run/control.sh', ...args],
          stdin,
        },
      ),
  });
}
