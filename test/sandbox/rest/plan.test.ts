import { readFileSync } from 'node:fs';
import { describe } from 'vitest';
import { toYaml } from '@/model/manifest/write';
import { memoryCluster, memoryNamespace, runGantry } from '../../support/fixtures';
import { test } from './rest-client';

function plan({ kubeconfig, namespace }, input, ...flags) {
  return runGantry(['plan', '-', '--kubeconfig', kubeconfig, '-n', namespace, ...flags], { input });
}

describe.concurrent('a plan', () => {
  test('is the same from REST and from the command line, and changes nothing', async ({
    api,
    space,
    expect,
  }) => {
    const cluster = await space.launch(memoryCluster());
    const aerospikeConfig = { service: { 'proto-fd-max': 4096 }, namespaces: [memoryNamespace()] };
    const edited = memoryCluster({ size: 2, aerospikeConfig });
    const { body: report } = await api.post(`/plan?namespace=${space.namespace}`, edited);
    expect(report.steps.map(({ action }) => action).sort()).toEqual([
      'RemovePod',
      'WarmRestart',
      'WarmRestart',
    ]);
    expect(report.configDiff).toMatchObject([{ changes: [{ from: 15000, to: 4096 }] }]);

    const json = await plan(space, toYaml(edited), '--json');
    expect(JSON.parse(json.stdout).items).toMatchObject([{ name: 'db', exists: true, ...report }]);
    const text = await plan(space, toYaml(edited));
    expect(text.exitCode).toBe(0);
    expect(text.stdout).toContain('Remove db-0-2, once the cluster is stable: ');
    expect(text.stdout).toContain('service.proto-fd-max: 15000 -> 4096');

    const dropping = memoryCluster({ aerospikeConfig: { namespaces: [memoryNamespace('other')] } });
    const held = await plan(space, toYaml(dropping));
    expect(held.exitCode).toBe(2);
    expect(held.stdout).toMatch(/acko\.io\/accept-data-loss: "[0-9a-f]+"/);
    expect((await cluster.get()).metadata.generation).toBe(1);
  });

  test('reports errors instead of refusing', async ({ api, space, expect }) => {
    const path = `/plan?namespace=${space.namespace}`;
    const invalid = await api.post(path, memoryCluster({ size: 9 }));
    expect(invalid).toMatchObject({
      status: 200,
      body: { errors: [{ path: 'spec.size' }], steps: [] },
    });
    await space.create(memoryCluster({ paused: true }));
    expect((await api.post(`${path}&create=true`, memoryCluster())).body.errors).toMatchObject([
      { path: 'metadata.name' },
    ]);

    const { exitCode, stdout } = await plan(space, toYaml(memoryCluster({ size: 9 })));
    expect(exitCode).toBe(1);
    expect(stdout).toContain('-:6: error: spec.size: ');
    expect(await plan(space, 'a: [')).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(/^gantry: -:1: /),
    });
  });

  test('uses a template that comes in the same file', async ({ space, expect }) => {
    const file = readFileSync(
      new URL('../../fixtures/manifests/as-typed.yaml', import.meta.url),
      'utf8',
    );
    const { exitCode, stdout } = await plan(space, file);
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(/New template .*small[^]*New cluster .*profiles[^]*profiles-0-1/);
  });
});
