/** A stored object without what its API server assigned, so that another one can create it. */
export function portable({ apiVersion, kind }, { metadata, status: _status, ...body }) {
  const { name, namespace, labels, annotations, ownerReferences } = metadata;
  const copy = structuredClone({
    apiVersion,
    kind,
    metadata: { name, namespace, labels, annotations, ownerReferences },
    ...body,
  });
  if (kind === 'Service' && copy.spec.clusterIP !== 'None') {
    delete copy.spec.clusterIP;
    delete copy.spec.clusterIPs;
  }
  return copy;
}
