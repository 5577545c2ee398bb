import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { isApiError, kinds, UnreachableError } from '@/clients/kubernetes';
import { waitFor } from '../../support/fixtures';
import { startWatchDelayer } from '../../support/watch-delayer';
import { ask, stopped } from '../../sandbox/operator/checks';
import { dice } from './dice';
import { FLEET, LOSSY_EDITS, randomEdit } from './fleet';
import { orphan } from './orphan';
import { plantStrangers } from './strangers';

const WEIGHTS = {
  kill: 5,
  restartApi: 1,
  freezeApi: 4,
  delayWatch: 25,
  hang: 15,
  evict: 25,
  deleteChild: 25,
};
const WATCHED = [
  'pods',
  'aerospikeclusters',
  'statefulsets',
  'persistentvolumeclaims',
  'poddisruptionbudgets',
];
const CHILDREN = [kinds.configMap, kinds.service, kinds.podDisruptionBudget, kinds.statefulSet];
const SKIPPED = Symbol('skipped');
const CONVERGENCE = { timeoutMs: 240_000 };

/** Random edits and operations under random faults. Rejects at the first broken promise. */
export async function runChaos({ sandbox, space, seed, faults, ...gantryOptions }) {
  const roll = dice(seed);
  const relay = await startWatchDelayer(sandbox.kubeconfig);
  const gantry = await sandbox.startGantry({
    role: 'operator',
    kubeconfig: relay.kubeconfig,
    ...gantryOptions,
  });
  try {
    const strangers = await plantStrangers(space);
    const fleet = await Promise.all(
      FLEET.map(async (entry) => ({
        ...entry,
        db: await space.launch(entry.manifest),
        ended: new Map(),
        evictions: [],
      })),
    );
    const inflict = faultsOn({ sandbox, space, gantry, relay, roll, fleet });
    const tally = {};
    for (let round = 0, inflicted = 0; inflicted < faults; round++) {
      // First each kind and each cluster in turn, so that a short round has them all.
      const kind = Object.keys(WEIGHTS).findLast((each) => !tally[each]) ?? roll.weighted(WEIGHTS);
      if (round % 3 === 0) {
        await despiteOutages(change(fleet.at(-1 - round / 3) ?? roll.pick(fleet), roll, round));
      }
      if ((await despiteOutages(inflict[kind]())) !== SKIPPED) {
        tally[kind] = (tally[kind] ?? 0) + 1;
        inflicted++;
      }
      // The gap between faults, in which Gantry gets on with its work.
      await sleep(roll.below(400));
      for (const cluster of fleet) await expectWithinBudget(cluster);
    }

    await space.heal();
    for (const cluster of fleet)
      await waitFor('a resume', () => cluster.db.edit({ paused: false, ...cluster.undo }));
    let restarts = 0;
    for (const cluster of fleet) restarts += await expectConverged(cluster);
    expect(await strangers.read()).toEqual(strangers.planted);
    return { faults: tally, restarts, evicted: fleet.flatMap(({ evictions }) => evictions).length };
  } finally {
    await gantry.stop();
    relay.close();
  }
}

function faultsOn({ sandbox: { control }, space, gantry, relay, roll, fleet }) {
  const { kube, namespace } = space;
  const anyPod = async (clusters) => {
    const [{ db }, position] = [roll.pick(clusters), roll.below(60)];
    const pods = await db.pods();
    return pods[position % pods.length]?.metadata;
  };
  return {
    async kill() {
      await gantry.stop('SIGKILL');
      // Its holder is certainly dead, so the successor need not wait for it to run out.
      await despiteOutages(
        kube.delete(kinds.lease, { namespace: 'default', name: 'gantry-operator' }),
      );
      await gantry.start();
    },
    restartApi: () => control.inject({ kind: 'restart-api' }),
    async freezeApi() {
      await control.inject({ kind: 'freeze-api' });
      await sleep(roll.pick([200, 1000, 1000, 6000]));
      await control.heal({ kind: 'freeze-api' });
    },
    delayWatch: async () => relay.delay(roll.pick(WATCHED), roll.below(3000)),
    async hang() {
      const duration = roll.below(4000);
      const pod = (await anyPod(fleet))?.name;
      await space.fault('hang', { pod });
      setTimeout(() => space.heal({ kind: 'hang', pod }).catch(() => {}), duration).unref();
    },
    async evict() {
      const { db, evictions } = roll.pick(fleet.filter(({ counted }) => !counted));
      const pod = await anyPod([{ db }]);
      const budget = await kube.get(kinds.podDisruptionBudget, {
        namespace,
        name: `${db.name}-pdb`,
      });
      if (!pod || !isUpToDate(budget, await db.pods())) return SKIPPED;
      // A refusal counts: it is the budget at work.
      if (await kube.evict(pod).catch((error) => isApiError(error, 429) || Promise.reject(error)))
        return;
      evictions.push({ at: Date.now(), pod: pod.name, budget: budget.spec, status: budget.status });
    },
    async deleteChild() {
      const [kind, position] = [roll.pick(CHILDREN), roll.below(60)];
      const owned = (await kube.list(kind, { namespace })).filter(
        ({ metadata }) => metadata.ownerReferences,
      );
      const child = owned[position % owned.length];
      if (!child) return SKIPPED;
      // A StatefulSet that took its pods along would lose data by the user's own hand.
      if (kind === kinds.statefulSet) return (await orphan(kube, child)) || SKIPPED;
      await kube.delete(kind, child.metadata);
    },
  };
}

/**
 * No operator can stop an eviction when the budget is deleted, or when the controller manager still
 * counts from its cache of before an API server restart.
 */
function isUpToDate(budget, pods) {
  const isHealthy = ({ metadata, status }) =>
    !metadata.deletionTimestamp &&
    status.conditions?.some((each) => each.type === 'Ready' && each.status === 'True');
  return (
    budget?.status.observedGeneration === budget?.metadata.generation &&
    budget?.status.currentHealthy === pods.filter(isHealthy).length
  );
}

/** A lost race and an API server that is still coming back are both expected. */
function despiteOutages(action) {
  return action.catch((error) => {
    if (!isApiError(error, 404, 409, 429, 500, 503) && !(error instanceof UnreachableError))
      throw error;
    return SKIPPED;
  });
}

async function change(cluster, roll, count) {
  const kind = roll.pick(['WarmRestart', 'PodRestart']);
  const [operates, repeats] = [cluster.counted || roll.below(4) === 0, roll.below(4) === 0];
  if (!operates)
    return cluster.db.edit(cluster.undo ? roll.pick(LOSSY_EDITS) : randomEdit(roll, cluster));
  await noteOperations(cluster);
  // Git may bring an old id back.
  const id = (repeats && [...cluster.ended.keys()].at(-2)) || `op-${count}`;
  return cluster.db.edit({ operations: [{ kind, id }] });
}

async function noteOperations({ db, ended }) {
  const { operationHistory = [] } = (await db.get()).status;
  expect(new Set(operationHistory.map(({ id }) => id)).size).toBe(operationHistory.length);
  for (const operation of operationHistory) ended.set(operation.id, operation);
}

async function expectWithinBudget({ db, budget, evictions }) {
  const { lostPartitions, maxNodesOut, stops, volumeRuns } = await db.record();
  const history = JSON.stringify({
    stops: stops.slice(-5),
    volumeRuns: volumeRuns.slice(-3),
    eviction: evictions.at(-1),
  });
  expect(maxNodesOut, `${db.name} exceeded its budget: ${history}`).toBeLessThanOrEqual(budget);
  expect(lostPartitions, `${db.name} lost partitions: ${history}`).toBe(0);
}

async function expectConverged(cluster) {
  const { db, counted, ended } = cluster;
  await db.until(
    'convergence',
    async (status, { metadata, spec }) => {
      const { stable, members } = await db.record();
      const current =
        status.phase === 'Completed' && status.observedGeneration === metadata.generation;
      return current && stable && members.length === spec.size;
    },
    CONVERGENCE,
  );
  await expectWithinBudget(cluster);
  await noteOperations(cluster);
  const restarted = await stopped(db);
  if (counted) {
    expect(restarted).not.toEqual([]);
    expect(restarted).toEqual([...ended.values()].flatMap(({ completedPods }) => completedPods));
    await db.until('the end of fastRefill', ({ refillRaised }) => !refillRaised);
    for (const { metadata } of await db.pods()) {
      expect(await ask(db, metadata.name, 'get-config:context=service')).toContain(
        'migrate-threads=1;',
      );
    }
  }
  return restarted.length;
}
