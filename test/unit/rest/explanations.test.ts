import { expect, test } from 'vitest';
import { warningHeaders } from '@/server/rest/responses';
import { diagnoseCluster } from '@/server/services/diagnosis';
import { ownerOf } from '@/server/services/ownership';

test('a crash outranks the wait that it causes, and is listed once', () => {
  const crash = { kind: 'Crash', message: 'CRITICAL (config): unknown key', pod: 'orders-0-2' };
  const pods = {
    'orders-0-0': { problem: { kind: 'Migrating', message: '12 partitions are left.' } },
    'orders-0-2': { problem: { kind: 'Crash', message: crash.message } },
  };
  expect(diagnoseCluster({ metadata: {}, status: { problem: crash, pods } })).toMatchObject([
    { ...crash, severity: 'broken', action: 'previous-logs' },
    { kind: 'Migrating', severity: 'waiting', pod: 'orders-0-0' },
  ]);
});

const helm = { 'meta.helm.sh/release-name': 'shop' };

test.each([
  ['Flux', 'apps', { labels: { 'kustomize.toolkit.fluxcd.io/name': 'apps' } }],
  ['Flux', 'db', { labels: { 'helm.toolkit.fluxcd.io/name': 'db' }, annotations: helm }],
  ['Argo CD', 'shop', { annotations: { 'argocd.argoproj.io/tracking-id': 'shop:acko.io/x:a/b' } }],
  ['Helm', 'shop', { annotations: helm }],
])('%s is recognised as an owner (%s)', (tool, source, metadata) => {
  expect(ownerOf(metadata)).toMatchObject({ tool, source });
});

test("a user's text cannot break out of a Warning header", () => {
  const message = 'a "b" \\ ü\r\nSet-Cookie: x \ud800';
  expect(warningHeaders([{ path: 'spec.x', message }])).toEqual([
    '299 - "spec.x: a \\"b\\" \\\\ %C3%BC%0D%0ASet-Cookie: x %EF%BF%BD"',
  ]);
});

test('warnings that would overflow the headers are counted instead', () => {
  const warnings = Array.from({ length: 500 }, (_, index) => ({ path: `p${index}`, message: 'm' }));
  const headers = warningHeaders(warnings);
  expect(headers.join('').length).toBeLessThan(3000);
  expect(headers.at(-1)).toContain(`${501 - headers.length} more`);
});
