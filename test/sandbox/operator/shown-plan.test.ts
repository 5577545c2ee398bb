import { dataVolume, durableCluster, fileNamespace, test } from '../../support/fixtures';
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
