import { kinds } from '@/clients/kubernetes';
import { IMAGE, memoryCluster, privateTest as test } from '../../support/fixtures';
import { restClient } from '../../sandbox/rest/rest-client';
import { events } from '../../sandbox/operator/checks';

test('a template edit that follows the review is not carried out', async ({
  sandbox,
  space,
  expect,
}) => {
  const { kube, namespace } = space;
  const setTemplate = (name, spec) =>
    kube.apply(kinds.template, { metadata: { namespace, name }, spec: { image: IMAGE, ...spec } });
  const operator = await sandbox.startGantry({ role: 'operator' });
  const api = restClient((await sandbox.startGantry({ role: 'console' })).url);
  const path = (name) => `/namespaces/${namespace}/clusters/${name}`;
  await Promise.all(['base', 'other'].map((name) => setTemplate(name, { size: 2 })));
  const [resynced, switched] = await Promise.all(
    ['resynced', 'switched'].map((name) =>
      space.launch(memoryCluster({ size: undefined, templateRef: { name: 'base' } }, name)),
    ),
  );

  await operator.stop();
  expect((await api.post(`${path('resynced')}/resync`)).body.plan.steps).toEqual([]);
  await api.patch(path('switched'), { spec: { templateRef: { name: 'other' } } });
  await Promise.all(['base', 'other'].map((name) => setTemplate(name, { size: 3 })));
  await operator.start();

  await resynced.waitFor('the warning', async () =>
    (await events(space)).some(({ reason }) => reason === 'ResyncDropped'),
  );
  await switched.until('the wait', ({ problem }) => problem.kind === 'TemplateChanged');
  for (const cluster of [resynced, switched]) {
    const { templateSnapshot } = (await cluster.get()).status;
    expect(templateSnapshot).toMatchObject({ name: 'base', spec: { size: 2 } });
    expect(await cluster.pods()).toHaveLength(2);

    const { plan } = (await api.post(`${path(cluster.name)}/resync`)).body;
    expect(plan.steps).toMatchObject([{ action: 'AddPod' }]);
    await cluster.until('three pods', ({ health }) => health === '3/3');
  }
});
