import { randomUUID } from 'node:crypto';
import { expect, type TestContext } from 'vitest';
import { kinds } from '@/clients/kubernetes';
import { names } from '@/model/names';
import { IMAGE, REAL_ASD } from '../lane/settings';
import { gantryLog } from './gantry';
import { askServer } from './info';
import { createNamespace, eventually, kube, logOf } from './kubernetes';
import { provideVolume } from './volumes';

const NAME = 'db';
/** Real servers refill one another for minutes. */
const COMPLETION_MS = REAL_ASD ? 900_000 : 240_000;

/** At its defaults, a real server takes half a minute to move even empty partitions. */
const QUICK_REFILL = { 'migrate-threads': 4, 'migrate-max-num-incoming': 16 };

export const inMemory = (settings = {}) => ({
  name: 'test',
  'storage-engine': { type: 'memory', 'data-size': '512M' },
  ...settings,
});

/** One AerospikeCluster in a Kubernetes namespace of its own, driven through the API server. */
export class TestCluster {
  private readonly volumes = new Map<string, string>();

  private constructor(
    readonly ref: { namespace: string; name: string },
    private readonly spec,
  ) {}

  /** Makes its volumes, but not yet the cluster. It is removed when the test ends. */
  static async prepare(test: TestContext, spec): Promise<TestCluster> {
    const aerospikeConfig = {
      service: QUICK_REFILL,
      namespaces: [inMemory()],
      ...spec.aerospikeConfig,
    };
    const cluster = new TestCluster(
      { namespace: await createNamespace(), name: NAME },
      { image: IMAGE, ...spec, aerospikeConfig },
    );
    test.onTestFinished(async ({ task }) => {
      if (task.result?.state === 'fail') console.error(await cluster.describe());
      await cluster.remove();
    });
    await cluster.provideVolumes();
    return cluster;
  }

  static async running(test: TestContext, spec): Promise<TestCluster> {
    const cluster = await TestCluster.prepare(test, spec);
    await cluster.create();
    return cluster;
  }

  async create() {
    await kube.create(kinds.cluster, { metadata: this.ref, spec: this.spec });
    await this.completed();
  }

  async remove() {
    await kube.delete(kinds.cluster, this.ref);
    await eventually(async () => {
      expect(await kube.get(kinds.cluster, this.ref)).toBeUndefined();
      expect(await this.pods()).toHaveLength(0);
    });
  }

  async edit(spec, metadata = {}) {
    await kube.patch(kinds.cluster, this.ref, { metadata, spec });
  }

  /** Edits the spec and waits until Gantry has carried that out. */
  async change(spec, metadata = {}) {
    await this.edit(spec, metadata);
    return this.completed();
  }

  async operate(kind, podList = undefined) {
    const id = randomUUID().slice(0, 8);
    const { operationStatus } = await this.change({ operations: [{ kind, id, podList }] });
    expect(operationStatus).toMatchObject({ id, phase: 'Completed' });
  }

  async status() {
    return (await kube.get(kinds.cluster, this.ref)).status;
  }

  completed() {
    return eventually(async () => {
      const { metadata, status } = await kube.get(kinds.cluster, this.ref);
      expect(status?.observedGeneration).toBe(metadata.generation);
      expect(status.phase, status.phaseReason).toBe('Completed');
      return status;
    }, COMPLETION_MS);
  }

  podRef(ordinal = 0) {
    return { namespace: this.ref.namespace, name: names.pod(NAME, 0, ordinal) };
  }

  pod(ordinal = 0) {
    return kube.get(kinds.pod, this.podRef(ordinal));
  }

  pods() {
    return kube.list(kinds.pod, { namespace: this.ref.namespace });
  }

  /** Each server's answer, asked directly and not through Gantry. */
  async ask(command: string): Promise<string[]> {
    return Promise.all((await this.pods()).map((pod) => askServer(pod, command)));
  }

  /** Each server's value for one key of a `key=value;...` answer. */
  async values(command: string, key: string) {
    return (await this.ask(command)).map(
      (answer) => new RegExp(`(?:^|;)${key}=([^;]*)`).exec(answer)?.[1],
    );
  }

  /** The folder or device behind a pod's volume. */
  volume(name: string, ordinal = 0): string {
    return this.volumes.get(names.claim(name, this.podRef(ordinal).name));
  }

  private async provideVolumes() {
    for (const { name, source } of this.spec.storage?.volumes ?? []) {
      for (let ordinal = 0; ordinal < this.spec.size; ordinal++) {
        const claim = { ...this.ref, name: names.claim(name, this.podRef(ordinal).name) };
        this.volumes.set(claim.name, await provideVolume(claim, source.persistentVolume));
      }
    }
  }

  /** The lane removes everything when it ends, so a failed test prints what it would need. */
  private async describe() {
    const cluster = await kube.get(kinds.cluster, this.ref);
    const lines = [JSON.stringify({ ...cluster?.status, appliedSpec: undefined })];
    for (const { metadata, spec } of await this.pods()) {
      for (const { name } of [...spec.initContainers, ...spec.containers]) {
        const log = await logOf(metadata, { container: name, tailLines: 8 }).catch(String);
        lines.push(`--- ${metadata.name} ${name}`, log);
      }
    }
    return [...lines, '--- Gantry', ...gantryLog(this.ref.namespace).slice(-15)].join('\n');
  }
}
