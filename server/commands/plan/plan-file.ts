import { setTimeout as sleep } from 'node:timers/promises';
import { KubeClient } from '@/clients/kubernetes';
import { clusterSchema } from '@/model/api/cluster';
import { templateSchema } from '@/model/api/template';
import { Report, type Finding } from '@/model/findings';
import { mergeMaps, valueAt } from '@/model/json';
import { readManifests, type ManifestDocument } from '@/model/manifest/read';
import type { PlanReport } from '@/model/plan/types';
import type { ObjectRef } from '@/model/rest/paths';
import type { ApiFinding } from '@/model/rest/shapes';
import { isForeign, isTemplate } from '@/model/validate/files';
import { checkShape } from '@/model/validate/shape';
import { validateTemplate } from '@/model/validate/template';
import type { Observer } from '@/operator/context';
import { previewPlan } from '@/operator/preview';
import { ClusterStore } from '@/operator/store';
import { assertCrds } from '../../crds';
import { createInfoClient } from '../../info';
import { createLog } from '../../log';
import type { Settings } from '../../settings';

export interface FilePlan extends ObjectRef, PlanReport {
  kind: 'cluster' | 'template';
  exists: boolean;
  errors: ApiFinding[];
  warnings: ApiFinding[];
}

type Entry = ManifestDocument & ObjectRef;

/** Plans each of our manifests in a file, from a cache of its own, as the kubeconfig's user. */
export async function planFile(
  file: string,
  content: Uint8Array,
  settings: Settings,
  namespace: string | undefined,
): Promise<{ context: string; plans: FilePlan[] }> {
  const documents = ourDocuments(file, content);
  const kube = KubeClient.connect(settings);
  const entries = documents.map((each) => locate(each, namespace, kube.connection.namespace));
  const namespaces = [...new Set(entries.map((entry) => entry.namespace))];
  // Standard output is for the plan alone.
  const log = createLog('silent');
  const store = new ClusterStore(kube, { namespaces, log });
  const info = createInfoClient(kube, store, settings);
  try {
    await assertCrds(kube, log);
    await filled(store);
    const plans = entries.map((entry) =>
      planEntry({ kube, store, info, settings }, entry, entries),
    );
    return { context: kube.connection.context, plans: await Promise.all(plans) };
  } finally {
    store.stop();
    info.close();
    kube.close();
  }
}

function ourDocuments(file: string, content: Uint8Array): ManifestDocument[] {
  const { documents, problems } = readManifests(content);
  for (const { line, message } of problems) throw new Error(`${file}:${line}: ${message}`);
  const ours = documents.filter((document) => !isForeign(document));
  if (ours.length === 0) throw new Error(`${file} holds no AerospikeCluster.`);
  return ours;
}

function locate(document: ManifestDocument, flag: string | undefined, fallback: string): Entry {
  const [name = '', written] = ['name', 'namespace'].map((key) => {
    const value = valueAt(document.value, ['metadata', key]);
    return typeof value === 'string' && value !== '' ? value : undefined;
  });
  if (flag && written && flag !== written) {
    throw new Error(
      `${name} is in the Kubernetes namespace ${written}, but --namespace is ${flag}.`,
    );
  }
  return { ...document, name, namespace: written ?? flag ?? fallback };
}

/** A server would wait an outage out. A command says what is wrong and ends. */
async function filled(store: ClusterStore): Promise<void> {
  for (store.start(); !store.isSynced; await sleep(20)) {
    const { health } = store;
    if (!health.healthy) throw health.error;
  }
}

async function planEntry(observer: Observer, entry: Entry, all: Entry[]): Promise<FilePlan> {
  const { namespace, name, value, lineOf } = entry;
  const kind = isTemplate(value) ? 'template' : 'cluster';
  const report =
    kind === 'template'
      ? { ...validateTemplate(value), steps: [], dataLoss: null, configDiff: [] }
      : await planCluster(observer, entry, all);
  const { store } = observer;
  const exists = (kind === 'template' ? store.templates : store.clusters).get(entry) !== undefined;
  const located = (finding: Finding) => ({ ...finding, line: lineOf(finding.path) });
  const [errors, warnings] = [report.errors.map(located), report.warnings.map(located)];
  return { kind, namespace, name, exists, ...report, errors, warnings };
}

function planCluster(observer: Observer, entry: Entry, all: Entry[]): Promise<PlanReport> {
  const { namespace, value } = entry;
  const shape = new Report();
  const manifest = checkShape(clusterSchema, value, shape)?.manifest;
  if (!manifest || shape.errors.length > 0) return previewPlan(observer, value);

  // Applying a file leaves the annotations that it does not mention, such as a consent.
  const { annotations } = observer.store.clusters.get(entry)?.metadata ?? {};
  const metadata = {
    ...mergeMaps({ name: entry.name, annotations }, manifest.metadata),
    namespace,
  };
  const wanted = manifest.spec.templateRef?.name;
  const inFile = all.find(
    (other) => isTemplate(other.value) && other.namespace === namespace && other.name === wanted,
  );
  const template = inFile && checkShape(templateSchema, inFile.value, new Report())?.manifest;
  return previewPlan(observer, { ...manifest, metadata }, template);
}
