import { isApiError, kinds } from '@/clients/kubernetes';
import { clusterSpecSchema } from '@/model/api/cluster';
import { templateSpecSchema } from '@/model/api/template';
import { memoized } from '@/model/memoized';
import { CLAIMS_HASH } from '@/model/names';
import { isSameVersion } from '@/model/plan/pod-version';
import { withoutLowering } from '@/model/plan/replication';
import { resolveCluster } from '@/model/resolve/resolve';
import { assertOwnable, exists } from '../apply';
import type { Child } from '../children/build';
import type { Look } from '../look';
import { versionIn } from '../observe/pod-version';
import { Blocked, type Pass } from '../pass-state';
import type { Cluster } from '../store';
import { ensureChild, isStatefulSet, layoutOf, wantedChildren } from './children';
import { createJammedPods } from './jammed-pods';
import { Replacing } from './orphaning';
import { explainVacancies } from './pod-admission';
import { podsDue } from './pod-template';
import { assertRacksOwnable } from './taken-names';

const lastSource = memoized((cluster: Cluster) => {
  const { childrenSource, appliedSpec, templateSnapshot } = cluster.status ?? {};
  const source = childrenSource ?? { spec: appliedSpec, template: templateSnapshot?.spec };
  const spec = clusterSpecSchema.safeParse(source.spec).data;
  const template = spec?.templateRef && templateSpecSchema.safeParse(source.template).data;
  return spec && resolveCluster({ ...cluster, spec }, template);
});

/** A rollout that stops halfway must leave its template as the waiting pods need it. */
function hasOtherVersion({ context: { store } }: Pass, child: Child): boolean {
  if (!isStatefulSet(child)) return false;
  const live = versionIn(store.statefulSets.get(child.object.metadata)?.spec?.template);
  const wanted = versionIn(child.object.spec?.template);
  return live !== undefined && wanted !== undefined && !isSameVersion(live, wanted);
}

/** While a spec is paused, held or invalid: brings back deleted children as they last were. */
export async function restoreChildren(pass: Pass, seen: Look): Promise<void> {
  const desired = lastSource(pass.cluster);
  if (!desired) return;
  const target = withoutLowering(desired, seen.members);
  const look = { ...seen, desired, plan: { ...seen.plan, target, steps: [] } };
  const layout = layoutOf(
    pass,
    look,
    look.members.map(({ name }) => name),
  );
  try {
    const children = await wantedChildren(pass, look, layout, podsDue(pass, look, false));
    const changesTemplate = children.some((child) => hasOtherVersion(pass, child));
    const needed = children.filter((child) =>
      exists(pass, child)
        ? hasOtherVersion(pass, child) || (changesTemplate && child.kind === kinds.configMap)
        : !isStatefulSet(child) || child.object.spec?.replicas,
    );
    if (needed.length > 0) await assertRacksOwnable(pass, look, layout);
    await assertOwnable(pass, needed);
    for (const child of needed) await ensureChild(pass, look, child);
    for (const { object } of children.filter(isStatefulSet)) {
      const live = pass.context.store.statefulSets.get(object.metadata);
      const claimsHash = live?.metadata.annotations?.[CLAIMS_HASH];
      if (claimsHash === object.metadata.annotations?.[CLAIMS_HASH])
        await createJammedPods(pass, look, object);
      await explainVacancies(pass, look, object);
    }
  } catch (error) {
    if (error instanceof Replacing) return;
    if (!(error instanceof Blocked) && !isApiError(error, 403)) throw error;
    // The reason why the spec waits is still the one to show.
    pass.warnings.push({ path: 'spec', message: error.message });
  }
}
