import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { kinds, KubeClient } from '@/clients/kubernetes';
import { ControlClient } from '@/sandbox/control/client';
import { listen } from '@/sandbox/ports';
import { ClusterHandle } from '../../support/cluster-handle';
import { runGantry, waitFor } from '../../support/fixtures';
import { BUNDLE } from '../../support/programs';
import { DEFAULT_ROLE, TEST_PACE } from '../../support/test-sandbox';

function newFolder(files = {}) {
  const folder = fs.mkdtempSync(join(tmpdir(), 'gantry-command-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(join(folder, name), text);
  return folder;
}

/** Every process that a sandbox starts has its folder in its arguments. */
const processesOf = (folder) =>
  fs.readdirSync('/proc').filter((pid) => {
    try {
      return fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(folder);
    } catch {
      return false;
    }
  });

function spawnSandbox(folder, ...flags) {
  const child = spawn(process.execPath, [BUNDLE, 'sandbox', '--dir', folder, '--port=0', ...flags]);
  const exited = once(child, 'exit');
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (chunk) => (output += chunk));
  const end = async (signal) => (child.kill(signal), (await exited)[0]);
  onTestFinished(() => end('SIGINT'));
  const said = (pattern) =>
    waitFor(`${pattern}`, () => pattern.exec(output), { explain: async () => output });
  return { end, exited, said };
}

async function start(folder, ...flags) {
  const sandbox = spawnSandbox(folder, ...flags);
  await sandbox.said(/The sandbox is ready/);
  const control = new ControlClient(folder);
  await control.setPace(TEST_PACE);
  const kube = KubeClient.connect({ kubeconfig: join(folder, 'kubeconfig') });
  onTestFinished(() => kube.close());
  return { ...sandbox, kube, cluster: (name) => new ClusterHandle(kube, control, 'default', name) };
}

async function refusal(args, env = {}) {
  const { exitCode, stderr } = await runGantry(['sandbox', ...args], { env });
  expect(exitCode).toBe(1);
  expect(stderr.trim().split('\n')).toHaveLength(1);
  return stderr;
}

async function occupy(port, host) {
  const server = createServer();
  onTestFinished(() => void server.close());
  return listen(server, port, host);
}

describe('gantry sandbox', () => {
  test('keeps its demo cluster and its records through kill -9, and leaves nothing at Ctrl-C', async () => {
    const folder = newFolder();
    const first = await start(folder, '--role=operator');
    const { metadata } = await first.cluster('demo').completed();
    expect(await refusal(['--dir', folder, '--role=none'])).toContain('already runs');
    await first.end('SIGKILL');

    const second = await start(folder, '--role=operator');
    const demo = second.cluster('demo');
    await demo.waitFor('its servers', async () => (await demo.record()).members.length === 3);
    expect((await demo.completed()).metadata.uid).toBe(metadata.uid);
    expect(await demo.record()).toMatchObject({ lostPartitions: 0, volumeRuns: [] });
    const [pod] = await demo.pods();
    expect(pod.status.containerStatuses[0].restartCount).toBe(1);

    expect(processesOf(folder).length).toBeGreaterThan(4);
    expect(await second.end('SIGINT')).toBe(0);
    expect(processesOf(folder)).toEqual([]);
  });

  test.for(['SIGINT', 'SIGKILL'])(
    'leaves no process after %s in the middle of its start',
    async (signal) => {
      const folder = newFolder();
      const sandbox = spawnSandbox(folder, '--role=none');
      await waitFor('the API server', () => processesOf(folder).length >= 3);
      await sandbox.end(signal);
      await waitFor('the end of every process', () => processesOf(folder).length === 0);
    },
  );

  test('stops with the log’s name when a part of Kubernetes dies', async () => {
    const folder = newFolder();
    const sandbox = await start(folder, '--role=none');
    expect(await sandbox.kube.list(kinds.cluster)).toEqual([]);
    const [etcd] = fs.readFileSync(join(folder, 'processes'), 'utf8').split(' ');
    process.kill(Number(etcd), 'SIGKILL');

    expect((await sandbox.exited)[0]).toBe(1);
    await sandbox.said(/etcd stopped \(SIGKILL\).*logs\/etcd\.log/s);
    expect(processesOf(folder)).toEqual([]);
  });

  test('refuses a taken console port, a missing binary and a bad flag, and writes nothing', async () => {
    const folder = newFolder();
    const port = await occupy(0, '127.0.0.1');
    expect(await refusal(['--dir', folder, `--port=${port}`])).toContain(
      `Port ${port} on 127.0.0.1 is taken`,
    );
    expect(await refusal(['--dir', folder, '--port=0'], { GANTRY_KUBE_BIN: folder })).toContain(
      'no executable etcd',
    );
    expect(await refusal(['--dir', folder, '--port=http'])).toContain('--port must be');
    expect(await refusal(['--dir', folder, '--role=boss'])).toContain(
      'all, console, operator, none',
    );
    expect(fs.readdirSync(folder)).toEqual([]);
  });

  test('names a listener on port 3000 that would answer for its pods', async () => {
    // A true wildcard listener would break every other test, so this one covers only the sandbox's range.
    const range = 2 + (process.pid % 14);
    await occupy(3000, `127.${range}.0.1`);
    const folder = newFolder({ 'sandbox-format': '1', 'address-range.json': String(range) });
    expect(await refusal(['--dir', folder, '--role=none'])).toContain('0.0.0.0:3000');
  });

  test.for([
    [{ 'notes.txt': 'mine' }, "no sandbox's"],
    [{ 'sandbox-format': '99' }, 'has format 99'],
  ])('leaves a folder with %o alone', async ([files, message]) => {
    const folder = newFolder(files);
    expect(await refusal(['--dir', folder, '--role=none'])).toContain(message);
    expect(fs.readdirSync(folder)).toEqual(Object.keys(files));
  });
});

describe('gantry sandbox fault', () => {
  test('says so when no sandbox runs', async () => {
    expect(await refusal(['fault', 'hang', 'demo-0-0', '--dir', newFolder()])).toContain(
      'No sandbox runs in',
    );
  });

  test.runIf(DEFAULT_ROLE === 'all')(
    'shows a newcomer each reason for being stuck, and heals it',
    { timeout: 600_000 },
    async () => {
      const folder = newFolder();
      const sandbox = await start(folder);
      const [url] = await sandbox.said(/http:\S+/);
      const demo = sandbox.cluster('demo');
      const fault = async (...args) => {
        const { exitCode, stdout, stderr } = await runGantry([
          'sandbox',
          '--dir',
          folder,
          'fault',
          ...args,
        ]);
        expect([exitCode, stderr]).toEqual([0, '']);
        return stdout;
      };
      const session = async () => (await fetch(`${url}/api/v1/session`)).json();
      await demo.completed();
      expect(await session()).toMatchObject({ simulated: true });
      expect(await refusal(['fault', '--dir', folder, 'oom', 'nobody'])).toContain(
        'demo-0-0, demo-0-1, demo-0-2',
      );
      expect(await refusal(['fault', '--dir', folder, 'lose-zone', 'mars'])).toContain(
        'zone-a, zone-b, zone-c',
      );
      expect(await refusal(['fault', '--dir', folder, 'stop-writes', 'demo', 'lots'])).toContain(
        'percent',
      );

      const problems = {
        'crash-loop': 'Crash',
        oom: 'OutOfMemory',
        hang: 'Silent',
        split: 'SplitCluster',
        'stop-writes': 'StopWrites',
        'image-pull': 'ImagePull',
        unschedulable: 'Unschedulable',
        'unbound-volume': 'UnboundVolume',
        'lose-node': 'NodeLost',
      };
      // Servers announce nothing, and a settled cluster's next look is up to 20 s away.
      const until = async (what, check) => {
        await demo.annotate({ 'example.com/look': String(Date.now()) });
        await demo.until(what, check);
      };
      for (const [kind, problem] of Object.entries(problems)) {
        const [pod] = await demo.pods();
        await fault(kind, kind === 'lose-node' ? pod.spec.nodeName : pod.metadata.name);
        await until(problem, (status) => status.problem.kind === problem);
        expect(await fault('list')).toContain(kind);
        await fault('heal', kind);
        await until('no problem', (status) => !status.problem && status.phase === 'Completed');
      }
      expect((await demo.record()).lostPartitions).toBe(0);

      await fault('needs-consent');
      await sandbox
        .cluster('only-copy')
        .until('the hold', (status) => status.problem.kind === 'HeldForConsent');
      await fault('stop-operator');
      await waitFor('no operator', async () => (await session()).health.operatorRunning === false);
      await fault('heal');
      await waitFor('the operator', async () => (await session()).health.operatorRunning);
    },
  );
});
