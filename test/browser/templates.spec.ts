import { paths } from '@/components/paths';
import { expect, expectAccessible, test } from './fixtures';

test('a template is created, used, edited, resynced and deleted', async ({
  page,
  namespace,
  clusters,
  view,
  editor,
}) => {
  test.slow();
  const name = `small-${namespace}`;
  const heading = page.getByRole('heading', { name, exact: true });
  const usedBy = page.getByRole('region', { name: 'Used by' });

  await editor.create(name, paths.newTemplate);
  await editor.textbox('Pods').fill('2');
  await editor.textbox('Size').fill('2Gi');
  await expectAccessible(page);
  await editor.reviewAnd('Create template');
  await expect(usedBy).toContainText('No cluster uses it yet');

  await editor.create('shop');
  await editor.choice('Template').selectOption(name);
  await expect(editor.textbox('Pods')).toHaveValue('');
  await expect(editor.summary).toContainText('2 with 4 GiB in all');
  await editor.reviewAnd('Create cluster');
  await view.expectCompleted(2);

  await page.goto(paths.editTemplate({ namespace, name }));
  await editor.textbox('Pods').fill('3');
  await editor.reviewAnd('Apply change');
  await expect(usedBy).toContainText('Out of sync');
  await expect(usedBy.getByRole('region', { name: 'Drift of shop' })).toContainText(
    /- size: 2.*\+ size: 3/,
  );
  await expectAccessible(page);

  await page.getByRole('main').getByRole('link', { name: 'Templates' }).click();
  await expect(page.getByRole('row', { name })).toContainText('1 cluster 1 out of sync');
  await expectAccessible(page);

  await view.openCompleted('shop', 2);
  await page
    .getByRole('note', { name: 'Its template has changed' })
    .getByRole('link', { name })
    .click();
  await expect(heading).toBeVisible();
  await editor.button('Resync shop').click();
  await expect(view.steps).toHaveText([/shop-0-2.*Add pod/]);
  await view.confirm('Resync');
  await expect(usedBy).toContainText('In sync');
  await expect.poll(async () => (await clusters.read('shop')).status.health).toBe('3/3');

  await editor.button('Delete').click();
  await expect(editor.dialog).toContainText('keep their snapshots');
  await view.confirm('Delete template');
  await expect(page.getByRole('heading', { name: 'Templates', exact: true })).toBeVisible();
  await expect(page.getByRole('row', { name })).toBeHidden();
  await view.open('shop');
  await expect(page.getByRole('list', { name: 'Summary' })).toContainText(`${name}Deleted`);
});
