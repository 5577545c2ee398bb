import { expect } from '@playwright/test';
import { paths } from '@/components/paths';

/** The parts of the create and edit pages, found as a screen reader finds them. */
export function editorOf(page, namespace) {
  const textbox = (name, within = page) => within.getByRole('textbox', { name, exact: true });
  const choice = (name, within = page) => within.getByRole('combobox', { name, exact: true });
  const button = (name) => page.getByRole('button', { name, exact: true });
  const dialog = page.getByRole('dialog');
  const yaml = textbox('Manifest as YAML');

  return {
    textbox,
    choice,
    button,
    dialog,
    yaml,
    summary: page.getByRole('region', { name: 'Summary' }),
    problems: page.getByRole('region', { name: 'Problems' }),
    entry: (name) => page.getByRole('group', { name, exact: true }),
    show: (view) => page.getByRole('tab', { name: view, exact: true }).click(),
    edit: (name) => page.goto(paths.editCluster({ namespace, name })),
    async create(name, address = paths.newCluster) {
      await page.goto(address);
      await textbox('Name').fill(name);
      await choice('Kubernetes namespace').selectOption(namespace);
    },
    async replaceYaml(text) {
      await yaml.press('ControlOrMeta+a');
      await page.keyboard.insertText(text);
    },
    async download(within = page) {
      const started = page.waitForEvent('download');
      await within.getByRole('button', { name: 'Download' }).click();
      const chunks = await (await (await started).createReadStream()).toArray();
      return Buffer.concat(chunks).toString();
    },
    async reviewAnd(confirm) {
      await button('Review').click();
      await dialog.getByRole('button', { name: confirm, exact: true }).click();
      await expect(dialog).toBeHidden();
    },
  };
}
