import { expect } from '@playwright/test';
import { paths } from '@/components/paths';

/** The parts of a cluster's page, found as a screen reader finds them. */
export function clusterPageOf(page, namespace) {
  const dialog = page.getByRole('dialog');
  const phase = page.getByRole('status', { name: 'Phase' });
  const pods = page.getByRole('table', { name: 'Pods' });
  const progress = page.getByRole('region', { name: 'Progress' });
  const button = (name) => page.getByRole('button', { name, exact: true });

  async function expectCompleted(size) {
    await expect(page.getByRole('list', { name: 'Summary' })).toContainText(
      `${size} of ${size} pods ready`,
    );
    await expect(phase).toContainText('Completed');
    await expect(progress).toBeHidden();
  }

  return {
    dialog,
    phase,
    pods,
    progress,
    button,
    expectCompleted,
    stuck: page.getByRole('region', { name: 'Why is it stuck?' }),
    steps: dialog.getByRole('table', { name: 'Steps' }).getByRole('row', { name: /^\d/ }),
    podRow: (name) => pods.getByRole('row', { name }),
    open: (name) => page.goto(paths.cluster({ namespace, name })),
    openTab: (name) =>
      page.getByRole('navigation', { name: 'Cluster' }).getByRole('link', { name }).click(),
    async confirm(name) {
      await dialog.getByRole('button', { name, exact: true }).click();
      await dialog.waitFor({ state: 'hidden' });
    },
  };
}
