import { kinds } from '@/clients/kubernetes';
import {
  ACCEPTS_OPEN_ACCESS,
  acceptingOpenAccess,
  memoryCluster,
  privateTest as test,
} from '../../support/fixtures';

const published = (name) =>
  memoryCluster({ size: 2, podService: { serviceType: 'NodePort' } }, name);
const UNACCEPTED = { 'acko.io/accept-open-access': null };
const untilProblem = (cluster, kind) =>
  cluster.until(`the problem ${kind}`, ({ problem }) => problem?.kind === kind);

test('with no webhook, what runs open goes on, and nothing new opens', async ({
  sandbox,
  space,
  expect,
}) => {
  const gantry = await sandbox.startGantry({ role: 'operator' });
  const old = await space.launch(acceptingOpenAccess(published('old')));
  await gantry.stop();
  // As it was stored before open access had to be accepted.
  await old.annotate(UNACCEPTED);
  const { metadata } = await old.get();
  const status = { openAccess: null };
  await space.kube.patch(kinds.cluster, metadata, { status }, { subresource: 'status' });
  const fresh = await space.create(published('fresh'));
  await gantry.start();

  expect((await untilProblem(old, 'OpenAccess')).status.phase).toBe('Completed');
  expect((await old.record()).stops).toEqual([]);
  await old.edit({ operations: [{ id: 'a', kind: 'WarmRestart' }] });
  await old.completed();
  expect((await old.record()).stops).toHaveLength(2);

  await old.edit({ seedsFinderServices: { loadBalancer: {} } });
  await old.reason(/invalid.*loadBalancerSourceRanges/);
  await fresh.reason(/invalid.*spec.podService.serviceType.*accept-open-access/);
  const services = await space.kube.list(kinds.service, { namespace: space.namespace });
  expect(services.map((each) => each.metadata.name)).toEqual(['old', 'old-0-0-pod', 'old-0-1-pod']);
  await old.edit({ seedsFinderServices: null });
  await untilProblem(old, 'OpenAccess');

  await fresh.annotate(ACCEPTS_OPEN_ACCESS);
  await fresh.until('Completed', ({ phase, problem }) => phase === 'Completed' && !problem);
  await fresh.annotate(UNACCEPTED);
  await untilProblem(fresh, 'InvalidSpec');
  await gantry.stop();
});
