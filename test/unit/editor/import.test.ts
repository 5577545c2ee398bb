import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { newCluster } from '@/components/editor/cluster/starts';
import { inOrder, NAME, set } from '@/components/editor/draft/edits';
import { readDraft } from '@/components/editor/draft/read-draft';
import { readImport } from '@/components/editor/import/read-import';
import { toYaml } from '@/model/manifest/write';

const fixture = (name) => readFileSync(`test/fixtures/manifests/${name}`, 'utf8');
const durable = fixture('durable.yaml');
const blank = { kind: 'cluster', draft: newCluster('sales'), isStored: false };
const imported = (file, target = blank) =>
  readDraft(readImport(file, target).candidates[0].text).manifest;
const clean = set(['metadata', 'namespace'], 'sales')(readDraft(durable).manifest);

const fromKubectl = inOrder(
  set(['metadata', 'uid'], 'abc'),
  set(['metadata', 'resourceVersion'], '7'),
  set(['metadata', 'annotations', 'kubectl.kubernetes.io/last-applied-configuration'], '{}\n'),
  set(['spec', 'operations'], [{ kind: 'PodRestart', id: 'a' }]),
  set(['status', 'phase'], 'Completed'),
)(clean);

const conf =
  'service {\n  cluster-name shop\n}\nnamespace carts {\n  storage-engine memory {\n    data-size 1G\n  }\n}\n';

describe('a manifest', () => {
  test.each([
    ['as it is', durable],
    ['with a BOM and CRLF', `\uFEFF${durable.replaceAll('\n', '\r\n')}`],
    ['among other documents', `---\nkind: Secret\n---\n${durable}---\n`],
    [
      'with an anchor',
      durable
        .replace('name: orders', 'name: &name orders')
        .replace('- name: orders', '- name: *name'),
    ],
    ['from kubectl get -o yaml', toYaml(fromKubectl)],
    [
      'from kubectl get -o yaml, as a list',
      toYaml({ apiVersion: 'v1', kind: 'List', items: [fromKubectl] }),
    ],
    ['from kubectl get -o json', JSON.stringify(fromKubectl, null, 2)],
  ])('%s gives the clean one', (_, file) => {
    expect(imported(file)).toEqual(clean);
  });

  test('keeps its comments', () => {
    expect(readImport(durable, blank).candidates[0].text).toContain(
      '# Three nodes with their data',
    );
  });

  test('keeps a field that slipped out of the spec, for the validator to name', () => {
    expect(imported(`${durable}paused: true\n`).paused).toBe(true);
  });

  test('names the line of each cluster, and of what is left out', () => {
    const { candidates, notes } = readImport(fixture('as-typed.yaml') + `---\n${durable}`, blank);
    expect(candidates).toMatchObject([
      { name: 'profiles', line: 15 },
      { name: 'orders', line: 36 },
    ]);
    expect(notes).toEqual([
      { line: 2, message: expect.stringContaining('AerospikeClusterTemplate small') },
    ]);
  });

  test.each([
    ['a key that is there twice', 'kind: AerospikeCluster\nspec:\n  size: 1\n  size: 2\n', 4],
    ['another kind', '# A comment.\nkind: Secret\n', 2],
    ['only a comment', '# Nothing.\n', 1],
    ['a section that never closes', 'service {\n}\nnamespace a {\n', 3],
  ])('is refused at its line for %s', (_, file, line) => {
    expect(readImport(file, blank)).toMatchObject({ candidates: [], problems: [{ line }] });
  });
});

test('an aerospike.conf becomes a cluster', () => {
  const { metadata, spec } = imported(`\uFEFF${conf.replaceAll('\n', '\r\n')}`);
  expect(metadata).toEqual({ name: 'shop', namespace: 'sales' });
  expect(spec.aerospikeConfig.namespaces).toMatchObject([{ name: 'carts' }]);
});

describe('into a cluster that exists', () => {
  const draft = inOrder(
    set(NAME, 'live'),
    set(['metadata', 'labels', 'app.kubernetes.io/managed-by'], 'Helm'),
    set(['spec', 'operations'], [{ kind: 'WarmRestart', id: 'running' }]),
  )(newCluster('prod'));
  const stored = { kind: 'cluster', draft, isStored: true };

  test('a manifest leaves its name, its owner and its restart alone', () => {
    const { metadata, spec } = imported(toYaml(fromKubectl), stored);
    expect(metadata).toEqual(draft.metadata);
    expect(spec).toEqual({ ...clean.spec, operations: draft.spec.operations });
  });

  test("an aerospike.conf replaces only the server's settings", () => {
    const { aerospikeConfig, ...rest } = imported(conf, stored).spec;
    expect(aerospikeConfig.namespaces).toMatchObject([{ name: 'carts' }]);
    expect(rest).toEqual({ ...draft.spec, aerospikeConfig: undefined });
  });
});
