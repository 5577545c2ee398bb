import { kinds, KubeClient } from '@/clients/kubernetes';

/** Tainted for the whole lane, so that one test can lose it without disturbing the others. */
export const SPARE_NODE = 'node-c3';

const taint = { key: 'spare', effect: 'NoSchedule' };
const isSpare = { key: 'kubernetes.io/hostname', operator: 'In', values: [SPARE_NODE] };

export const onSpareNode = {
  tolerations: [{ ...taint, operator: 'Exists' }],
  affinity: {
    nodeAffinity: {
      preferredDuringSchedulingIgnoredDuringExecution: [
        { weight: 100, preference: { matchExpressions: [isSpare] } },
      ],
    },
  },
};

export async function reserveSpareNode(kubeconfig) {
  const kube = KubeClient.connect({ kubeconfig });
  await kube.patch(kinds.node, { name: SPARE_NODE }, { spec: { taints: [taint] } });
  kube.close();
}
