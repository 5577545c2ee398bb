import { setTimeout as sleep } from 'node:timers/promises';
import type { Finding } from '@/model/findings';
import { clusterAnnotations } from '@/model/names';
import type { Observer } from '../context';
import { previewPlan } from '../preview';
import type { AdmissionRequest } from './review';

/** Longer than a hung server is waited for, and well within the API server's 10 s. */
const PATIENCE_MS = 5000;

/** Tells `kubectl` of a change that will be held. It is advice, so a failure refuses nothing. */
export async function holdWarnings(
  { object, oldObject, namespace, name }: AdmissionRequest,
  observer: Observer,
): Promise<Finding[]> {
  const { store } = observer;
  const ref = { metadata: { namespace, name } };
  const hasClaims = store.claimsOf(ref).length + store.unlabelledClaimsOf(ref).length > 0;
  if (!store.isSynced || !(oldObject ?? hasClaims)) return [];
  const plan = await Promise.race([
    previewPlan(observer, object).catch(() => undefined),
    sleep(PATIENCE_MS, undefined, { ref: false }),
  ]);
  // What only the storage classes can tell. Such a change is stored, and then stops.
  const stops =
    plan?.blocked?.by === 'Storage' ? [{ path: '', message: plan.blocked.message }] : [];
  if (plan?.dataLoss?.accepted !== false) return [...(plan?.errors ?? []), ...stops];
  const { id, risks } = plan.dataLoss;
  const messages = [
    `This change will be held for consent. To give it, set the annotation ${clusterAnnotations.acceptDataLoss} to ${id}.`,
    ...risks.map(({ message, remedy }) => `${message} ${remedy}`),
  ];
  return [...messages.map((message) => ({ path: '', message })), ...stops];
}
