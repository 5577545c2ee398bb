import { field } from '@/clients/aerospike/info-replies';
import { configHash } from '@/model/config/hash';
import type { ServerConfig } from '@/model/config/types';
import type { Start } from '@/model/copies/starts';
import { containers, podAnnotations, podPaths } from '@/model/names';
import { nodeIdPrefix } from '@/model/resolve/resolve';
import { renderRackConfig } from '../children/config-map';
import type { Sight } from '../look';
import { listIn } from '../observe/pod-facts';
import type { Pass } from '../pass-state';
import type { Pod } from '../store';

/** The pod was not reached, or its script failed. It may or may not have acted. */
export class ControlError extends Error {}

async function control({ context }: Pass, pod: Pod, args: string[], stdin?: string) {
  const command = ['bash', `${podPaths.run}/control.sh`, ...args];
  const result = await context.kube
    .exec(pod.metadata, { container: containers.server, command, stdin })
    .catch((error: Error) => ({ exitCode: 1, stdout: '', stderr: error.message }));
  if (result.exitCode === 0) return result.stdout;
  throw new ControlError(`exec in ${pod.metadata.name} failed: ${result.stderr.trim()}`);
}

/** What the pod's scripts say of their server. */
export async function readControlStatus(pass: Pass, pod: Pod) {
  const lines = await control(pass, pod, ['status']);
  const value = (name: string) => field(lines, name, '\n');
  return {
    /** The last restart token that the pod accepted, and the one under which its server started. */
    accepted: Number(value('accepted')),
    started: Number(value('started')),
    waiting: value('waiting') === 'true',
    aside: listIn(value('aside')),
    blank: listIn(value('blank')),
  };
}

/** False if the server has started by itself meanwhile, on its files as they are. */
export async function sendStart(pass: Pass, pod: Pod, { modes }: Start): Promise<boolean> {
  const order = Object.entries(modes).map(([namespace, mode]) => `${namespace}:${mode}`);
  try {
    await control(pass, pod, ['start', order.join()]);
    return true;
  } catch (error) {
    if (error instanceof ControlError && error.message.includes('is not waiting')) return false;
    throw error;
  }
}

export async function sendDiscard(pass: Pass, pod: Pod, namespaces: string[]): Promise<void> {
  await control(pass, pod, ['discard', namespaces.join()]);
}

export async function sendRemove(pass: Pass, pod: Pod, path: string): Promise<void> {
  await control(pass, pod, ['remove', path]);
}

/** For a call whose failure only means that the pod is asked again. */
export function unlessUnreachable<T>(call: Promise<T>): Promise<T | undefined> {
  return call.catch((error: unknown) => {
    if (error instanceof ControlError) return undefined;
    throw error;
  });
}

/** Replaces the pod's own copy of its config. With a token, the server also restarts on it. */
export async function sendConfig(
  pass: Pass,
  { desired, members }: Sight,
  { pod, rack, config, token }: { pod: Pod; rack: number; config: ServerConfig; token?: number },
): Promise<void> {
  const prefix = nodeIdPrefix(desired.namespace, desired.name, rack);
  const seeds = members.map(({ name }) => name);
  const text = renderRackConfig(desired, { config, nodeIdPrefix: prefix }, seeds);
  const verb = token === undefined ? ['save'] : ['restart', String(token)];
  await control(pass, pod, [...verb, String(Buffer.byteLength(text))], text);
}

export function configAnnotations(config: ServerConfig): Record<string, string> {
  return {
    [podAnnotations.config]: JSON.stringify(config),
    [podAnnotations.configHash]: configHash(config),
  };
}

/** Records on the pod that it took a warm restart, which settles every earlier live change too. */
export function recordWarmRestart(pass: Pass, pod: Pod, token: number, config: ServerConfig) {
  const status = pod.metadata.annotations?.[podAnnotations.dynamicConfigStatus];
  return pass.annotatePod(pod, {
    ...configAnnotations(config),
    [podAnnotations.warmRestartToken]: String(token),
    [podAnnotations.attemptedConfig]: null,
    [podAnnotations.valuesChanged]: null,
    [podAnnotations.dynamicConfigStatus]: status === 'Failed' ? status : null,
  });
}
