import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdir, open, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';

export const KUBERNETES_VERSION = '1.34.3';
const ETCD_VERSION = '3.6.5';
const KUBERNETES_PROGRAMS = [
  'kube-apiserver',
  'kube-controller-manager',
  'kube-scheduler',
  'kubectl',
];
const DEADLINE_MS = 15 * 60_000;

export interface ReleaseSources {
  kubernetes: string;
  etcd: string;
}

const OFFICIAL_SOURCES: ReleaseSources = {
  kubernetes: 'https://dl.k8s.io/release',
  etcd: 'https://github.com/etcd-io/etcd/releases/download',
};

type Progress = (message: string) => void;

/** Fills `folder` from the projects' own releases, each checked against its published SHA-256. */
export async function downloadReleases(
  folder: string,
  progress: Progress,
  sources = OFFICIAL_SOURCES,
): Promise<void> {
  const arch = process.arch === 'x64' ? 'amd64' : process.arch;
  await mkdir(folder, { recursive: true });
  for (const name of KUBERNETES_PROGRAMS) {
    const url = `${sources.kubernetes}/v${KUBERNETES_VERSION}/bin/linux/${arch}/${name}`;
    const checksum = await (await request(`${url}.sha256`)).text();
    await download(url, join(folder, name), checksum.trim(), progress);
  }
  await downloadEtcd(`${sources.etcd}/v${ETCD_VERSION}`, arch, folder, progress);
}

async function downloadEtcd(release: string, arch: string, folder: string, progress: Progress) {
  const name = `etcd-v${ETCD_VERSION}-linux-${arch}`;
  const archive = join(folder, `${name}.tar.gz`);
  const checksums = (await (await request(`${release}/SHA256SUMS`)).text()).split('\n');
  const checksum = checksums.find((line) => line.trim().endsWith(basename(archive)))?.slice(0, 64);
  await download(`${release}/${basename(archive)}`, archive, checksum, progress);
  const extract = ['-xzf', archive, '-C', folder, '--strip-components=1', `${name}/etcd`];
  await promisify(execFile)('tar', extract);
  await rm(archive);
}

async function request(url: string): Promise<Response> {
  const response = await fetch(url, { signal: AbortSignal.timeout(DEADLINE_MS) }).catch(() => {
    throw new Error(`${url} cannot be reached`);
  });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}

async function download(url: string, path: string, checksum: string | undefined, say: Progress) {
  const reader = (await request(url)).body?.getReader();
  const hash = createHash('sha256');
  const file = await open(path, 'w', 0o755);
  let bytes = 0;
  say(`Downloading ${basename(path)}`);
  const ticker = setInterval(() => say(`  ${Math.round(bytes / 1e6)} MB so far`), 3000);
  try {
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      bytes += part.value.length;
      hash.update(part.value);
      await file.appendFile(part.value);
    }
  } finally {
    clearInterval(ticker);
    await file.close();
  }
  if (hash.digest('hex') !== checksum) throw new Error(`${url} does not match its checksum`);
}
