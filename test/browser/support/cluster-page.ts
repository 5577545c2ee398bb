import { expect } from '@playwright/test';
import { paths } from '@/components/paths';

const podCount = (count) => `${count} ${count === 1 ? 'pod' : 'pods'}`;

/** The parts of a cluster's page, found as a screen reader finds them. */
export function clusterPageOf(page, namespace) {
  const dialog = page.getByRole('dialog');
  const phase = page.getByRole('status', { name: 'Phase' });
  const pods = page.getByRole('table', { name: 'Pods' });
  const progress = page.getByRole('region', { name: 'Progress' });
  const lastRestart = page.getByRole('status', { name: 'Last restart' });
  const steps = dialog.getByRole('table', { name: 'Steps' }).getByRole('row', { name: /^\d/ });
  const button = (name) => page.getByRole('button', { name, exact: true });
  const open = (name) => page.goto(paths.cluster({ namespace, name }));

  async function expectCompleted(size) {
    await expect(page.getByRole('list', { name: 'Summary' })).toContainText(
      `${size} of ${size} pods ready`,
    );
    await expect(phase).toContainText('Completed');
    await expect(progress).toBeHidden();
  }

  async function confirm(name) {
    await dialog.getByRole('button', { name, exact: true }).click();
    await dialog.waitFor({ state: 'hidden' });
  }

  return {
    dialog,
    phase,
    pods,
    progress,
    steps,
    button,
    open,
    confirm,
    expectCompleted,
    stuck: page.getByRole('region', { name: 'Why is it stuck?' }),
    podRow: (name) => pods.getByRole('row', { name }),
    openTab: (name) =>
      page.getByRole('navigation', { name: 'Cluster' }).getByRole('link', { name }).click(),
    async openCompleted(name, size) {
      await open(name);
      await expectCompleted(size);
    },
    acceptLoss: () => dialog.getByRole('checkbox', { name: 'I accept' }).check(),
    async reviewRestart(kind, count) {
      await button(kind).click();
      await expect(steps).toHaveCount(count);
    },
    confirmRestart: (count) => confirm(`Restart ${podCount(count)}`),
    expectRestarted: (kind, count) =>
      expect(lastRestart).toContainText(
        new RegExp(`${kind} ended .* with ${podCount(count)} restarted`),
      ),
  };
}
