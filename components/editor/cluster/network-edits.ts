import { isList, sameJson, valueAt } from '@/model/json';
import { clusterAnnotations } from '@/model/names';
import { inOrder, NAMESPACE, set, textAt, type Edit, type Path } from '../draft/edits';
import { words, type Codec } from '../fields/codecs';

export const POLICY: Path = ['spec', 'networkPolicyConfig'];
export const POLICY_ENABLED: Path = [...POLICY, 'enabled'];
export const ALLOWED_CLIENTS: Path = [...POLICY, 'allowedClients'];
export const OPEN_ACCESS: Path = ['metadata', 'annotations', clusterAnnotations.acceptOpenAccess];

const NAME_LABEL = 'kubernetes.io/metadata.name';

/** No Kubernetes namespace has a dot, a colon or a slash in its name, and every range has. */
function peerFor(client: string): object {
  if (/[.:/]/.test(client)) return { ipBlock: { cidr: client } };
  return { namespaceSelector: { matchLabels: { [NAME_LABEL]: client } } };
}

/** The Kubernetes namespace or the range that is all there is to a peer. */
export function clientOf(peer: unknown): string | undefined {
  const client =
    textAt(peer, ['ipBlock', 'cidr']) ||
    textAt(peer, ['namespaceSelector', 'matchLabels', NAME_LABEL]);
  return sameJson(peerFor(client), peer) ? client : undefined;
}

/** `shop, 10.0.0.0/8` */
export const clients: Codec = {
  format: (peers) => (isList(peers) ? words.format(peers.map(clientOf)) : undefined),
  parse: (typed) => [words.parse(typed)].flat().map(String).map(peerFor),
};

/** Unset clients would mean anyone, so a new policy starts with the cluster's own namespace. */
export function enablePolicy(enabled: boolean): Edit {
  return (manifest) => {
    const own = [peerFor(textAt(manifest, NAMESPACE))];
    const allowed = valueAt(manifest, ALLOWED_CLIENTS);
    const isUntouched = allowed === undefined || sameJson(allowed, own);
    return inOrder(
      set(POLICY_ENABLED, enabled || undefined),
      isUntouched && set(ALLOWED_CLIENTS, enabled ? own : undefined),
    )(manifest);
  };
}

/** A policy that admits only the cluster's own Kubernetes namespace goes on meaning that. */
export function moveTo(namespace: string | undefined): Edit {
  return (manifest) => {
    const own = [peerFor(textAt(manifest, NAMESPACE))];
    const follows = sameJson(valueAt(manifest, ALLOWED_CLIENTS), own);
    return inOrder(
      set(NAMESPACE, namespace),
      follows && set(ALLOWED_CLIENTS, [peerFor(namespace ?? '')]),
    )(manifest);
  };
}
