import { execFile } from 'node:child_process';
import { accessSync, constants, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { SandboxError } from '../sandbox-error';
import { downloadReleases, KUBERNETES_VERSION, type ReleaseSources } from './download';

const PROGRAMS = ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kube-scheduler'] as const;
const CONDA_CLIENTS = ['micromamba', 'mamba', 'conda'];

export type Binaries = Record<(typeof PROGRAMS)[number], string>;

interface LookupOptions {
  progress: (message: string) => void;
  env?: NodeJS.ProcessEnv;
  sources?: ReleaseSources;
}

export function cacheFolder(env = process.env): string {
  return join(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'gantry');
}

const installFolder = (env: NodeJS.ProcessEnv) =>
  join(cacheFolder(env), `kubernetes-${KUBERNETES_VERSION}`);

const pathFolders = (env: NodeJS.ProcessEnv) => (env.PATH ?? '').split(delimiter).filter(Boolean);

export function findProgram(name: string, folders = pathFolders(process.env)): string | undefined {
  return folders
    .map((folder) => join(folder, name))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

function findAll(folders: string[]): Binaries | undefined {
  const [etcd, apiServer, manager, scheduler] = PROGRAMS.map((name) => findProgram(name, folders));
  if (!etcd || !apiServer || !manager || !scheduler) return undefined;
  return {
    etcd,
    'kube-apiserver': apiServer,
    'kube-controller-manager': manager,
    'kube-scheduler': scheduler,
  };
}

function requireAll(folder: string, origin: string): Binaries {
  const found = findAll([folder]);
  if (found) return found;
  const missing = PROGRAMS.filter((name) => !findProgram(name, [folder]));
  throw new SandboxError(`${origin} (${folder}) has no executable ${missing.join(', ')}.`);
}

/** Finds the control plane's programs, and installs them into Gantry's cache if there are none. */
export async function ensureBinaries(options: LookupOptions): Promise<Binaries> {
  const env = options.env ?? process.env;
  if (env.GANTRY_KUBE_BIN) return requireAll(env.GANTRY_KUBE_BIN, 'GANTRY_KUBE_BIN');
  const cached = join(installFolder(env), 'bin');
  const found = findAll(pathFolders(env)) ?? findAll([cached]);
  if (found) return found;
  await install(env, options);
  return requireAll(cached, "Gantry's cache");
}

/** Installs beside the target and then renames, so that nobody ever finds half an installation. */
async function install(env: NodeJS.ProcessEnv, { progress, sources }: LookupOptions) {
  const target = installFolder(env);
  mkdirSync(dirname(target), { recursive: true });
  const scratch = mkdtempSync(`${target}-partial-`);
  const prefix = join(scratch, 'prefix');
  // Ctrl-C ends the process without unwinding this function.
  const discard = () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  process.once('exit', discard);
  const conda = CONDA_CLIENTS.map((name) => findProgram(name, pathFolders(env))).find(Boolean);
  try {
    if (conda) await installWithConda(conda, prefix, progress);
    else await downloadReleases(join(prefix, 'bin'), progress, sources);
    if (findAll([join(target, 'bin')])) return;
    rmSync(target, { recursive: true, force: true });
    renameSync(prefix, target);
  } catch (error) {
    throw new SandboxError(
      `Could not install Kubernetes: ${error instanceof Error ? error.message : String(error)}\n` +
        `Put ${PROGRAMS.join(', ')} in a folder and name it in GANTRY_KUBE_BIN.`,
    );
  } finally {
    process.off('exit', discard);
    discard();
  }
}

async function installWithConda(conda: string, prefix: string, progress: (text: string) => void) {
  progress(`Installing Kubernetes ${KUBERNETES_VERSION} and etcd with ${conda} (only this once)`);
  const began = Date.now();
  const ticker = setInterval(
    () => progress(`Still installing after ${Math.round((Date.now() - began) / 1000)} s`),
    5000,
  );
  const packages = ['kubernetes-server', 'kubernetes-client'].map(
    (name) => `${name}=${KUBERNETES_VERSION}`,
  );
  const flags = [
    '--yes',
    '--quiet',
    '--prefix',
    prefix,
    '--override-channels',
    '-c',
    'conda-forge',
  ];
  const installing = promisify(execFile)(conda, ['create', ...flags, ...packages, 'etcd']);
  const abandon = () => installing.child.kill('SIGKILL');
  process.prependOnceListener('exit', abandon);
  try {
    await installing;
  } finally {
    process.off('exit', abandon);
    clearInterval(ticker);
  }
}
