import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';

const TICKS_PER_SECOND = Number(execFileSync('getconf', ['CLK_TCK']));

/** User and system time, of all threads. */
export function cpuSeconds(pid: number) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return (Number(fields[11]) + Number(fields[12])) / TICKS_PER_SECOND;
}

/** The time for which the main thread ran, which other programs on the machine do not add to. */
export function mainThreadMs(pid: number) {
  return parseInt(readFileSync(`/proc/${pid}/schedstat`, 'utf8')) / 1e6;
}

/** For every process that names this sandbox. Gantry's own go by their command: `serve`, `sandbox`. */
export function cpuByProgram(folder: string): Record<string, number> {
  const entries = readdirSync('/proc').flatMap((pid) => {
    try {
      const words = readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0');
      if (!words.some((word) => word.includes(folder))) return [];
      const program = words[0] === process.execPath ? words[2] : basename(words[0]);
      return [[program, cpuSeconds(Number(pid))]];
    } catch {
      // Not a process, or one that has just ended.
      return [];
    }
  });
  return Object.fromEntries(entries);
}

/** Each call gives the share of this machine's time that its hypervisor took since the last call. */
export function stolenShareMeter() {
  const read = () => {
    const ticks = readFileSync('/proc/stat', 'utf8').split(/\s+/, 9).slice(1).map(Number);
    return { all: ticks.reduce((sum, each) => sum + each), stolen: ticks[7] };
  };
  let [last, share] = [read(), 0];
  return () => {
    const now = read();
    // Figures that are printed together come from the same stretch of time.
    if (now.all - last.all > TICKS_PER_SECOND) {
      share = (now.stolen - last.stolen) / (now.all - last.all);
      last = now;
    }
    return share;
  };
}

/** Resident memory now, and the most since the process started. */
export function memoryMiB(pid: number) {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  const read = (key: string) => Number(new RegExp(`${key}:\\s+(\\d+)`).exec(status)[1]) / 1024;
  return { now: read('VmRSS'), peak: read('VmHWM') };
}

/** From now on, `memoryMiB` gives the most since this call. */
export function resetPeakMemory(pid: number) {
  writeFileSync(`/proc/${pid}/clear_refs`, '5');
}

async function requestTotals({ kubectl }) {
  const { stdout, stderr, exitCode } = await kubectl(['get', '--raw', '/metrics']);
  if (exitCode !== 0) throw new Error(stderr);
  const totals = new Map<string, number>();
  const series = /^apiserver_request_total\{.*[{,]resource="(\w+)".*verb="(\w+)".*\} (\S+)$/gm;
  for (const [, resource, verb, count] of stdout.matchAll(series)) {
    const key = `${verb} ${resource}`;
    totals.set(key, (totals.get(key) ?? 0) + Number(count));
  }
  if (totals.size === 0) throw new Error('The API server reports no requests at all.');
  return totals;
}

/**
 * The requests that the API server served during `work`, but for watches and Leases. It does not
 * say whose they were, so those of Kubernetes' own controllers count too.
 */
export async function requestsDuring(space, work: () => Promise<unknown>) {
  const before = await requestTotals(space);
  await work();
  return [...(await requestTotals(space))]
    .map(([request, total]) => ({ request, count: total - (before.get(request) ?? 0) }))
    .filter(({ request, count }) => count > 0 && !/^WATCH | leases$/.test(request));
}

export function tally(requests: { request: string; count: number }[]) {
  for (const { request, count } of requests) console.log(`    ${count} × ${request}`);
  return requests.reduce((sum, { count }) => sum + count, 0);
}
