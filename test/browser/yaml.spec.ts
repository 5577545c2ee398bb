import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { paths } from '@/components/paths';
import { expect, expectAccessible, test } from './fixtures';
import { inMemory } from './support/clusters';

const oddShapes = `# Kept by the search team.
apiVersion: acko.io/v1alpha1
kind: AerospikeCluster
metadata: { name: odd, namespace: default }
spec:
  size: 2 # one per zone
  image: aerospike:ce-8.1.1.1
  bandwidthConfig: { ingress: 1Gbps }
  aerospikeConfig:
    namespaces:
      - name: hot
        storage-engine: memory
`;

test('switching between YAML and form loses nothing', async ({ page, editor }) => {
  await page.goto(paths.newCluster);
  await editor.show('YAML');
  await editor.replaceYaml(oddShapes);
  await editor.show('Form');
  await expect(editor.choice('Storage')).toHaveValue('memory');
  await editor.textbox('Pods').fill('4');
  await editor.show('Side by side');
  await expect(editor.yaml).toContainText('size: 4 # one per zone');
  await editor.textbox('Pods').fill('5');
  await expect(editor.yaml).toContainText('size: 5');
  expect(await editor.download()).toBe(oddShapes.replace('size: 2', 'size: 5'));
  await expectAccessible(page);
});

test('the YAML editor completes keys and puts errors on their lines', async ({ page, editor }) => {
  await page.goto(paths.newCluster);
  await editor.show('YAML');
  await editor.replaceYaml(`${oddShapes}        `);
  await page.keyboard.type('nsup-per');
  await page.getByRole('option', { name: 'nsup-period' }).click();
  await page.keyboard.type('soon');
  await expect(editor.problems).toContainText(/nsup-period must be a duration.*Line 13/);

  // The form has no field for that key, so its problem stays in the list and leads back.
  await editor.show('Form');
  await editor.problems.getByRole('button', { name: 'Line 13' }).click();
  await expect(editor.yaml).toBeFocused();
  await page.keyboard.insertText(': [');
  await editor.show('Form');
  await editor.button('Undo to the last readable YAML').click();
  await expect(editor.textbox('Name')).toHaveValue('odd');
});

test("an error's tooltip stays open while clusters change", async ({
  page,
  namespace,
  clusters,
  editor,
}) => {
  await page.goto(paths.newCluster);
  await editor.show('YAML');
  await editor.replaceYaml(oddShapes.replace('default', namespace).replace('1Gbps', 'plenty'));
  await expect(editor.problems).toContainText('Line 8');
  await editor.yaml.getByText('plenty').hover();
  const tooltip = page.locator('.cm-tooltip-lint');
  await expect(tooltip).toBeVisible();

  await clusters.create('odd', inMemory({ size: 1, copies: 1 }));
  await expect(editor.problems).toContainText('already has a odd');
  await expect(tooltip).toContainText('is not a rate');
});

test('a saved file with several manifests is uploaded', async ({
  page,
  namespace,
  clusters,
  editor,
}) => {
  const documents = ['as-typed', 'durable'].map((name) =>
    readFileSync(`test/fixtures/manifests/${name}.yaml`, 'utf8'),
  );
  const buffer = Buffer.from(`\uFEFF${documents.join('---\n').replaceAll('\n', '\r\n')}`);
  await editor.create('unused');
  await editor.button('Import').click();
  await page
    .getByLabel('Choose a file')
    .setInputFiles({ name: 'all.yaml', mimeType: 'text/yaml', buffer });
  await expect(editor.dialog.getByRole('note')).toContainText(
    'Line 2: AerospikeClusterTemplate small',
  );
  await expect(editor.button('Replace the draft')).toBeDisabled();
  await editor.choice('Which cluster').selectOption('orders, line 36');
  await expectAccessible(page);
  await editor.button('Replace the draft').click();

  await expect(editor.choice('Kubernetes namespace')).toHaveValue(namespace);
  await editor.reviewAnd('Create cluster');
  expect((await clusters.read('orders')).spec).toEqual(parse(documents[1]).spec);
});

test('a pasted aerospike.conf fills the form', async ({ page, editor }) => {
  const conf =
    'service {\n cluster-name old\n}\nnamespace carts {\n replication-factor 3\n storage-engine memory {\n  data-size 2G\n }\n';
  await page.goto(paths.newCluster);
  await editor.textbox('Pods').fill('5');
  await editor.button('Import').click();
  const paste = editor.textbox('Paste a manifest or an aerospike.conf');
  await paste.fill(conf);
  await expect(editor.dialog.getByRole('alert')).toContainText('Line 4');
  await paste.fill(`${conf}}\n`);
  await expect(page.getByRole('region', { name: 'Changes to the draft' })).toContainText('carts');
  await editor.button('Replace the draft').click();
  await expect(editor.textbox('Name')).toHaveValue('old');
  await expect(editor.textbox('Pods')).toHaveValue('5');
  await expect(editor.summary).toContainText('carts: 3 copies, in memory only');
});

test('a cluster is exported clean, and cloned', async ({
  page,
  namespace,
  clusters,
  view,
  editor,
}) => {
  const spec = inMemory({ size: 1, copies: 1 });
  await clusters.create(
    'cache',
    { ...spec, operations: [{ kind: 'WarmRestart', id: 'once' }] },
    { annotations: { 'acko.io/accept-data-loss': 'always' } },
  );
  await view.open('cache');
  await view.button('More actions').click();
  await page.getByRole('menuitem', { name: 'Export' }).click();
  expect(parse(await editor.download(editor.dialog))).toEqual({
    apiVersion: 'acko.io/v1alpha1',
    kind: 'AerospikeCluster',
    metadata: { name: 'cache', namespace },
    spec,
  });
  await editor.button('Close').click();

  await view.button('More actions').click();
  await page.getByRole('menuitem', { name: 'Clone' }).click();
  await editor.reviewAnd('Create cluster');
  expect((await clusters.read('cache-copy')).spec).toEqual(spec);
});
