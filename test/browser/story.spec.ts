import { expect, test } from './fixtures';

const pods = ['orders-0-0', 'orders-0-1', 'orders-0-2'];

test('a person creates a cluster, reads its pods, and restarts it both ways', async ({
  page,
  namespace,
  clusters,
  space,
  view,
}) => {
  test.slow();
  const uids = () => Promise.all(pods.map(async (pod) => (await clusters.pod(pod)).metadata.uid));

  async function expectIdentities(status) {
    for (const pod of pods) {
      const { nodeID, configHash } = status.pods[pod];
      await expect(view.podRow(pod).getByRole('button', { name: nodeID })).toBeVisible();
      await expect(view.podRow(pod)).toContainText(`${configHash.slice(0, 8)} current`);
    }
  }

  async function restart(kind) {
    await view.reviewRestart(kind, 3);
    // The second pod keeps loading until the page has shown the progress.
    await space.fault('slow-start', { pod: pods[1], seconds: 3600 });
    await view.confirmRestart(3);
    await expect(view.progress).toContainText(`${kind}: 1 of 3 pods done`);
    await space.heal();
    await view.expectRestarted(kind, 3);
    await view.expectCompleted(3);
    for (const pod of pods) await expect(view.podRow(pod)).toContainText(kind);
  }

  await page.goto('/');
  await page.getByRole('link', { name: 'Create cluster' }).click();
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill('orders');
  await page.getByRole('combobox', { name: 'Kubernetes namespace' }).selectOption(namespace);
  await view.button('Review').click();
  await view.confirm('Create cluster');
  await view.expectCompleted(3);

  const { status } = await clusters.read('orders');
  expect(new Set(pods.map((pod) => status.pods[pod].nodeID)).size).toBe(3);
  await expectIdentities(status);
  const firstUids = await uids();

  await restart('Warm restart');
  await expectIdentities(status);
  expect(await uids()).toEqual(firstUids);

  await restart('Pod restart');
  await expectIdentities(status);
  expect((await uids()).filter((uid) => firstUids.includes(uid))).toEqual([]);
});
