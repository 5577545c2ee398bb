import type { Replies } from '@/clients/aerospike/info-replies';
import { isInEffect, liveCommands } from '@/model/config/live';
import type { ServerConfig } from '@/model/config/types';
import { podAnnotations } from '@/model/names';
import { ignoredPods } from '@/model/plan/gate';
import { pendingChanges } from '@/model/plan/pod-change';
import { desiredFactors, hasOtherFactor, withFactors } from '@/model/plan/replication';
import type { Step } from '@/model/plan/types';
import { memberNamed, type Look } from '../look';
import type { Member } from '../observe/observe';
import { servicePort } from '../observe/pod-facts';
import { Blocked, type Pass } from '../pass-state';
import { configAnnotations, sendConfig } from './pod-control';
import { instability, LOOK_AGAIN, waitForPod, type Wait } from './wait';

type Serving = Member & Required<Pick<Member, 'object' | 'contents' | 'server'>>;

export function isServing(member: Member | undefined): member is Serving {
  return Boolean(member?.object && member.contents && member.server);
}

/** Sends commands that change a server. */
export function tell({ context }: Pass, member: Serving, commands: string[]): Promise<Replies> {
  return context.info.ask(
    member.object,
    servicePort(member.contents),
    commands,
    context.assertLeading,
  );
}

/** Changes one running server, reads the change back, and makes it last over a restart. */
export async function setConfig(pass: Pass, look: Look, step: Step): Promise<Wait> {
  const [name = ''] = step.pods;
  const member = memberNamed(look, name);
  const config = look.plan.target.racks.find(({ id }) => id === member?.rack)?.config;
  if (!isServing(member) || !config) return waitForPod(look, name);

  const { object: pod, rack } = member;
  await pass.annotatePod(pod, {
    [podAnnotations.dynamicConfigStatus]: 'Pending',
    [podAnnotations.attemptedConfig]: JSON.stringify(config),
  });
  const refused = await refusedPaths(pass, member, config);
  if (refused.length > 0) {
    await pass.annotatePod(pod, { [podAnnotations.dynamicConfigStatus]: 'Failed' });
    const message = `${name} refused to change ${refused.join(', ')} live, so it needs a warm restart`;
    pass.event({ reason: 'SetConfigRefused', message, warning: true });
    return undefined;
  }
  await sendConfig(pass, look, { pod, rack, config });
  await pass.annotatePod(pod, {
    ...configAnnotations(config),
    [podAnnotations.dynamicConfigStatus]: 'Applied',
    [podAnnotations.attemptedConfig]: null,
  });
  pass.stepTaken(step, step.pods);
  return undefined;
}

async function refusedPaths(pass: Pass, member: Serving, config: ServerConfig): Promise<string[]> {
  const commands = liveCommands(pendingChanges(member.contents, config));
  if (commands.length === 0) return [];
  await tell(
    pass,
    member,
    commands.map(({ command }) => command),
  );
  const reads = [...new Set(commands.map(({ readBack }) => readBack.command))];
  const replies = await tell(pass, member, reads);
  return commands
    .filter((command) => !isInEffect(command, replies.get(command.readBack.command) ?? ''))
    .map(({ path }) => path);
}

/** One server with another factor stops the cluster from settling, so all change together. */
export async function setReplicationFactor(pass: Pass, look: Look, step: Step): Promise<Wait> {
  const { members, plan } = look;
  // A lowered factor becomes the target only once every pod that was stopped has settled.
  if (step.gated) return instability(look, members) ?? LOOK_AGAIN;
  const factors = desiredFactors(plan.target);
  const serving = members.filter(isServing);
  const behind = serving.filter((member) => hasOtherFactor(member, factors));
  // Servers that disagree already are mended at once: waiting for a pod that is down helps nobody.
  const excused = behind.length < serving.length ? members : ignoredPods(members, plan.target);
  const silent = members.find(
    (member) =>
      !member.server &&
      !member.abandoned &&
      (member.state === 'running' || (member.joined && !excused.includes(member))),
  );
  if (silent) return waitForPod(look, silent.name);

  const configOf = (member: Serving) => withFactors(member.contents.config, factors);
  for (const member of behind) {
    await sendConfig(pass, look, {
      pod: member.object,
      rack: member.rack,
      config: configOf(member),
    });
  }
  await Promise.all(behind.map((member) => setFactors(pass, member, factors)));
  // Only the principal acts on it.
  await Promise.all(serving.map((member) => tell(pass, member, ['recluster:'])));
  // Last, so that a step that is cut short is taken again from the start.
  for (const member of behind)
    await pass.annotatePod(member.object, configAnnotations(configOf(member)));
  pass.stepTaken(
    step,
    behind.map(({ name }) => name),
  );
  return undefined;
}

async function setFactors(pass: Pass, member: Serving, factors: ReadonlyMap<string, number>) {
  const commands = [...factors]
    .filter(([namespace]) => Object.hasOwn(member.server.namespaces, namespace))
    .map(
      ([name, factor]) =>
        `set-config:context=namespace;namespace=${name};replication-factor=${factor}`,
    );
  const refusal = [...(await tell(pass, member, commands)).values()].find(
    (reply) => reply !== 'ok',
  );
  if (refusal === undefined) return;
  const message = `${member.name} refused the new replication factor: ${refusal}`;
  throw new Blocked({ kind: 'Refused', pod: member.name, message });
}
