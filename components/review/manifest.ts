import { stringify } from 'yaml';
import type { Manifest } from '@/model/api/kubernetes';
import { withoutRequests } from '@/model/manifest/requests';
import { YAML_OUTPUT } from '@/model/manifest/write';
import type { ObjectRef } from '@/model/rest/paths';

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

function unlessEmpty(entries: [string, string][]): Record<string, string> | undefined {
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function refOf({ metadata }: Manifest): ObjectRef {
  return { namespace: metadata.namespace ?? 'default', name: metadata.name };
}

/** The part of an object that people write. */
export function editablePart({ apiVersion, kind, metadata, spec }: Manifest): Manifest {
  const { name, namespace, labels = {}, annotations = {} } = metadata;
  return {
    apiVersion,
    kind,
    metadata: {
      name,
      namespace,
      labels: unlessEmpty(Object.entries(labels)),
      annotations: unlessEmpty(Object.entries(annotations).filter(([key]) => key !== LAST_APPLIED)),
    },
    spec,
  };
}

/** A draft holds no consent and no other request: they belong to the stored object alone. */
export function draftablePart(manifest: Manifest): Manifest {
  return withoutRequests(editablePart(manifest));
}

/** A restart that someone asked for meanwhile is kept too, but is not worth an interruption. */
export function settingsOf(manifest: Manifest): Manifest {
  return { ...draftablePart(manifest), spec: { ...manifest.spec, operations: undefined } };
}

/** `edited` with the version and bookkeeping of the object that it replaces. */
export function asReplacement(edited: Manifest, stored: Manifest): Manifest {
  const lastApplied = stored.metadata.annotations?.[LAST_APPLIED];
  const { labels, annotations } = edited.metadata;
  return {
    ...edited,
    metadata: {
      ...stored.metadata,
      ...edited.metadata,
      labels,
      annotations: lastApplied ? { ...annotations, [LAST_APPLIED]: lastApplied } : annotations,
    },
  };
}

/** With sorted keys, because Kubernetes sorts them and a new order is no change. */
export function comparableYaml(value: unknown): string {
  return stringify(value, { ...YAML_OUTPUT, sortMapEntries: true });
}
