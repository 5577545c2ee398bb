import fc from 'fast-check';
import { dataVolume, durableCluster, fileNamespace, test } from '../../support/fixtures';
import { respell } from '../../support/respell';
import { restClient } from '../rest/rest-client';
import { events, expectSafe, NEWER_IMAGE } from './checks';

test('the operator takes exactly the steps that the plan showed', async ({
  space,
  gantryUrl,
  expect,
}) => {
  const db = await space.launch(
    durableCluster({ size: 2, rackConfig: { racks: [{ id: 1 }, { id: 2 }] } }),
  );
  const { spec } = durableCluster({
    size: 3,
    image: NEWER_IMAGE,
    rackConfig: { racks: [{ id: 1 }, { id: 3 }] },
    aerospikeConfig: { namespaces: [fileNamespace('test', 3)] },
    storage: {
      volumes: [
        dataVolume({ source: { persistentVolume: { storageClass: 'standard', size: '3Gi' } } }),
      ],
    },
  });
  const manifest = { ...durableCluster(spec), metadata: db.ref };
  const { steps } = (await restClient(gantryUrl).post('/plan', manifest)).body;
  expect(new Set(steps.map(({ action }) => action))).toEqual(
    new Set(['SetReplicationFactor', 'ExpandVolume', 'AddPod', 'PodRestart', 'RemovePod']),
  );

  await db.edit(spec);
  await db.completed();
  const told = async () =>
    (await events(space)).filter(({ reason }) => steps.some(({ action }) => action === reason));
  // The first two added the pods that the cluster began with.
  await db.waitFor('an event for each step', async () => (await told()).length >= steps.length + 2);
  expect((await told()).slice(2).map(({ reason, message }) => `${reason} ${message}`)).toEqual(
    steps.map(({ action, pods, reason }) => `${action} ${pods.join(', ')}: ${reason}`),
  );
  await expectSafe(db);
});

const volumeOf = ({ name, gi, cascadeDelete }) =>
  dataVolume({ name, cascadeDelete, source: { persistentVolume: { size: `${gi}Gi` } } });

/** Each makes the next state from the last. */
const EDITS = {
  resize: (state) => ({ size: state.size === 2 ? 3 : 2 }),
  grow: ({ gi }) => ({ gi: gi + 1 }),
  rename: ({ name }) => ({ name: name === 'data' ? 'records' : 'data' }),
  cascade: ({ cascadeDelete }) => ({ cascadeDelete: !cascadeDelete }),
  respell: ({ respelled }) => ({ respelled: !respelled }),
  label: ({ team }) => ({ team: team + 1 }),
  cpu: ({ cpu }) => ({ cpu: cpu + 100 }),
  config: ({ files }) => ({ files: files + 1 }),
  dynamic: ({ dynamic }) => ({ dynamic: !dynamic }),
};

function specOf(state) {
  const { spec } = durableCluster({
    size: state.size,
    enableDynamicConfigUpdate: state.dynamic,
    storage: { volumes: [volumeOf(state)] },
    aerospikeConfig: { service: { 'proto-fd-max': state.files }, namespaces: [fileNamespace()] },
    podSpec: {
      metadata: { labels: { team: `t${state.team}` } },
      aerospikeContainer: { resources: { limits: { cpu: `${state.cpu}m` } } },
    },
  });
  return state.respelled ? respell(spec) : spec;
}

// Seed 2 adds a pod and renames a volume in one edit.
const SEEDS = (process.env.GANTRY_TEST_SEED ?? '2').split(',').map(Number);

test.concurrent.for(SEEDS)(
  'and so it does for the edits of seed %i',
  { timeout: 240_000 },
  async (seed, { space, gantryUrl, expect }) => {
    let state = { size: 3, name: 'data', gi: 2, team: 0, cpu: 100, files: 9000 };
    const db = await space.launch(durableCluster(specOf(state)));
    const path = `/namespaces/${space.namespace}/clusters/db`;
    const told = async () =>
      (await events(space))
        .filter(({ reason }) => /^(AddPod|RemovePod|Set\w+|\w+Restart|\w+Volume)$/.test(reason))
        .map(({ reason, message }) => `${reason} ${message}`);
    await db.waitFor('an event for each pod', async () => (await told()).length === 3);
    const shown = await told();

    const names = Object.keys(EDITS);
    const twice = fc.shuffledSubarray([...names, ...names], { minLength: 2 * names.length });
    const [order] = fc.sample(twice, { seed, numRuns: 1 });
    while (order.length > 0) {
      for (const name of order.splice(0, 5)) state = { ...state, ...EDITS[name](state) };
      const manifest = { ...durableCluster(), metadata: db.ref, spec: specOf(state) };
      const { body: plan } = await restClient(gantryUrl).post('/plan', manifest);
      expect(plan).toMatchObject({ errors: [], dataLoss: null });
      expect(plan.blocked).toBeUndefined();
      shown.push(
        ...plan.steps.map(({ action, pods, reason }) => `${action} ${pods.join(', ')}: ${reason}`),
      );

      expect((await restClient(gantryUrl).put(path, manifest)).status).toBe(200);
      await db.completed();
      await expect.poll(told, { timeout: 15_000 }).toEqual(shown);
    }
    await expectSafe(db);
  },
);

test('a renamed volume leaves only the claims that the plan said', async ({ space, expect }) => {
  const storage = (name) => ({ volumes: [volumeOf({ name, gi: 2, cascadeDelete: true })] });
  const db = await space.launch(durableCluster({ size: 2, storage: storage('data') }));
  await db.edit({ storage: storage('records') });
  await db.completed();
  const names = async () => (await db.claims()).map(({ metadata }) => metadata.name);
  await expect.poll(names, { timeout: 30_000 }).toEqual(['records-db-0-0', 'records-db-0-1']);
  await expectSafe(db);
});
