import { randomBytes } from 'node:crypto';
import { dataPaths } from '@/model/config/storage-paths';
import { trackCopies, type Incident } from '@/model/copies/track';
import { setAside } from '@/model/copies/starts';
import { clusterAnnotations } from '@/model/names';
import { ALWAYS_ACCEPT } from '@/model/plan/consent';
import { now } from '../clock';
import type { Sight } from '../look';
import type { Pass } from '../pass-state';
import { readControlStatus, unlessUnreachable } from '../steps/pod-control';
import { evidenceOf, type Member } from './observe';
import { serverRun } from './pod-facts';

const REMEMBERED_LOSSES = 20;

/** Brings `status.copies` and `status.losses` up to date with what was just observed. */
export async function observeCopies(pass: Pass, sight: Sight): Promise<void> {
  const { status } = pass;
  await Promise.all(sight.members.map((member) => askScripts(pass, member)));
  const evidence = evidenceOf(status, sight.inventory, sight.members);
  const { copies, incidents } = trackCopies(sight.desired, evidence);
  status.copies = Object.keys(copies).length > 0 ? copies : undefined;
  for (const incident of incidents) recordLoss(pass, incident);
}

/** Only the pod's scripts know whether its server waits to start, and what files it found. */
async function askScripts(pass: Pass, member: Member): Promise<void> {
  const { name, object: pod, state, server, contents, hostLost } = member;
  if (!pod || state !== 'running' || hostLost || contents?.onRestart === undefined) return;
  const mayWait =
    !server &&
    Object.values(contents.config.namespaces).some((each) => dataPaths(each).length > 0) &&
    pass.memory.started.get(name) !== serverRun(pod);
  const { copies = {} } = pass.status;
  const hasReloaded = Object.values(copies).some(({ pods: { [name]: copy } }) => {
    return server && copy?.storage && copy.run !== member.run && copy.start !== 'Empty';
  });
  if (!mayWait && !hasReloaded && setAside(copies, name, 'Needed').length === 0) return;
  const answer = await unlessUnreachable(readControlStatus(pass, pod));
  if (!answer) return;
  Object.assign(member, { aside: answer.aside, blank: answer.blank });
  if (!answer.waiting) return;
  const problem = { kind: 'Starting', pod: name, message: `${name} is starting` } as const;
  Object.assign(member, { awaitsStart: true, hung: false, problem });
}

function recordLoss(pass: Pass, incident: Incident): void {
  const { status, cluster } = pass;
  pass.announce({ reason: `Records${incident.kind}`, message: incident.message, warning: true });
  if (cluster.metadata.annotations?.[clusterAnnotations.acceptDataLoss] === ALWAYS_ACCEPT) return;
  const loss = { ...incident, id: randomBytes(4).toString('hex'), time: now() };
  status.losses = [...(status.losses ?? []), loss];
  // The first tells when the trouble began.
  if (status.losses.length > REMEMBERED_LOSSES) status.losses.splice(1, 1);
}
