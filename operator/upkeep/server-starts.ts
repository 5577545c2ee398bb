import { setAside, withStart, type Start, type StartMode } from '@/model/copies/starts';
import { podAnnotations } from '@/model/names';
import { keepsOnRestart } from '@/model/resolve/storage';
import { isOutdated, memberNamed, type Look } from '../look';
import { serverRun } from '../observe/pod-facts';
import type { Pass } from '../pass-state';
import { sendDiscard, sendStart, unlessUnreachable } from '../steps/pod-control';

const DESCRIPTIONS: Record<StartMode, string> = {
  keep: 'loads what it has of',
  refill: 'starts empty and refills',
  erase: 'starts empty and refills',
  restore: 'loads the files that it had set aside of',
};

/** Lets waiting servers start, and clears away old files. Also while the cluster is paused or held. */
export async function ensureServerStarts(pass: Pass, look: Look): Promise<void> {
  // First, or a new start would take files that are long out of date for its fallback.
  await discardSpareFiles(pass, look);
  for (const start of look.starts) await startServer(pass, look, start);
  if (look.mode.is === 'active') await ensureOnRestart(pass, look);
}

async function startServer(pass: Pass, look: Look, start: Start): Promise<void> {
  const { status, memory } = pass;
  const pod = memberNamed(look, start.pod)?.object;
  if (!pod) return;
  const before = status.copies;
  status.copies = before && withStart(before, start);
  await pass.saveStatus();
  const isEmptying = Object.values(start.modes).some((mode) => mode !== 'keep');
  const isTaken =
    isEmptying && isOutdated(look) ? false : await unlessUnreachable(sendStart(pass, pod, start));
  if (isTaken === false) status.copies = before;
  if (!isTaken) return;
  memory.started.set(start.pod, serverRun(pod));
  const parts = Object.entries(start.modes).map(([name, mode]) => `${DESCRIPTIONS[mode]} ${name}`);
  pass.event({ reason: 'ServerStarting', message: `${start.pod} ${parts.join(', and ')}` });
}

async function discardSpareFiles(pass: Pass, { members }: Look): Promise<void> {
  const { copies = {} } = pass.status;
  for (const { name, object: pod, state } of members) {
    const namespaces = setAside(copies, name, 'Spare');
    if (!pod || state !== 'running' || namespaces.length === 0) continue;
    if (!(await unlessUnreachable(sendDiscard(pass, pod, namespaces).then(() => true)))) continue;
    for (const namespace of namespaces) delete copies[namespace]?.pods[name]?.aside;
  }
}

/** `storage.onRestart` reaches a pod without a restart. */
async function ensureOnRestart(pass: Pass, { desired, members }: Look): Promise<void> {
  for (const { object: pod, contents, rack, state } of members) {
    const wanted = keepsOnRestart(desired, rack) ? 'Keep' : 'Refill';
    if (!pod || state === 'stopping' || (contents?.onRestart ?? wanted) === wanted) continue;
    await pass.annotatePod(pod, { [podAnnotations.onRestart]: wanted });
  }
}
