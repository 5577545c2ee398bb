import { isApiError, kinds } from '@/clients/kubernetes';
import { canonicalJson } from '@/model/json';
import { containers, DEFAULT_CONTAINER, podAnnotations } from '@/model/names';
import { realChanges } from '@/model/resolve/config-meaning';
import { METADATA_FIELDS, splitPodMetadata } from '@/model/resolve/pod-metadata';
import type { ResolvedRack } from '@/model/resolve/types';
import type { Look } from '../look';
import type { Member } from '../observe/observe';
import { annotation } from '../observe/pod-facts';
import type { Pass } from '../pass-state';
import { isServing } from '../steps/live-config';
import { configAnnotations, sendConfig, unlessUnreachable } from '../steps/pod-control';
import type { Pod } from '../store';
import { metadataChanges, outgoingRacks } from './spec-metadata';

/** The parts of an edit that reach a pod with no step, since no server notices them. */
export async function ensurePodsInPlace(pass: Pass, look: Look, acting: boolean): Promise<void> {
  for (const member of acting ? look.members : []) {
    const { object: pod, state } = member;
    if (!pod || state === 'stopping') continue;
    await recordSettings(pass, member, pod);
    const rack = look.plan.target.racks.find(({ id }) => id === member.rack);
    if (!rack) continue;
    await ensureMetadata(pass, look, pod, rack);
    await ensureConfigSpelling(pass, look, member, rack);
  }
}

/** The spec that tells what the pod's hash means is about to leave the status. */
async function recordSettings(pass: Pass, { contents }: Member, pod: Pod): Promise<void> {
  const settings = contents?.podSettings && canonicalJson(contents.podSettings);
  if (!settings || settings === annotation(pod, podAnnotations.podSettings)) return;
  await pass.annotatePod(pod, { [podAnnotations.podSettings]: settings });
}

async function ensureMetadata(pass: Pass, { desired }: Look, pod: Pod, rack: ResolvedRack) {
  const { kube, store } = pass.context;
  const split = ({ podSpec }: ResolvedRack) =>
    splitPodMetadata(podSpec, desired.spec.monitoring?.env);
  const earlier = outgoingRacks(pass.cluster, desired, rack.id).map((each) => split(each).inPlace);
  const { inPlace, atCreation } = split(rack);
  const changes = metadataChanges(pod.metadata, inPlace, earlier);
  // A key that a container has begun to read has not left the spec.
  const [labels = {}, annotations = {}] = METADATA_FIELDS.map((field) =>
    Object.fromEntries(
      Object.entries(changes[field]).filter(([key]) => !Object.hasOwn(atCreation[field], key)),
    ),
  );
  if (annotations[DEFAULT_CONTAINER] === null) annotations[DEFAULT_CONTAINER] = containers.server;
  if (Object.keys({ ...labels, ...annotations }).length === 0) return;
  try {
    const metadata = { uid: pod.metadata.uid, labels, annotations };
    store.pods.remember(await kube.patch(kinds.pod, pod.metadata, { metadata }));
  } catch (error) {
    if (!isApiError(error, 400, 403, 422)) throw error;
    const message = `Kubernetes refused to change this on ${pod.metadata.name}: ${error.message}`;
    pass.warnings.push({ path: 'spec.podSpec.metadata', message });
  }
}

/** Gives the pod the config as it is now written, where that is what its server runs already. */
async function ensureConfigSpelling(pass: Pass, look: Look, member: Member, rack: ResolvedRack) {
  const { podsInHand = [], refillRaised } = pass.status;
  // `fastRefill` restores only the settings that the pod's config leaves out.
  if (!isServing(member) || refillRaised || podsInHand.some(({ pod }) => pod === member.name))
    return;
  const { object: pod, contents } = member;
  const { config, configHash } = rack;
  if (contents.configHash === configHash || contents.attempted) return;
  if (realChanges(contents.config, config, look.desired.image).length > 0) return;
  const saving = sendConfig(pass, look, { pod, rack: rack.id, config }).then(() => true);
  if (!(await unlessUnreachable(saving))) return;
  await pass.annotatePod(pod, configAnnotations(config));
  member.contents = { ...contents, config, configHash };
}
