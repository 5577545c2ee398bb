import { field } from '@/clients/aerospike/info-replies';
import { evictsAtIndexBytes, evictsAtPercent, ownIndexBudget } from '@/model/config/namespace';
import type { NamespaceConfig } from '@/model/config/types';
import { stopsPods } from '@/model/plan/data-loss';
import type { Look } from '../look';
import { Blocked, type Pass } from '../pass-state';
import { isServing, tell } from '../steps/live-config';

type Setting = [key: string, value: number];

/**
 * Raises in every running server the eviction limits that the spec raises, before a pod stops.
 * Otherwise the restart that brings a higher limit would make the others evict by the old one.
 */
export async function ensureEvictionLimits(pass: Pass, look: Look, acting: boolean): Promise<void> {
  const [step] = look.plan.steps;
  if (!acting || !step?.gated || !stopsPods(step)) return;
  for (const member of look.members.filter(isServing)) {
    const next = look.plan.target.racks.find(({ id }) => id === member.rack)?.config.namespaces;
    for (const [name, running] of Object.entries(member.contents.config.namespaces)) {
      const settings = next?.[name] ? raisedSettings(running, next[name]) : [];
      if (settings.length === 0) continue;
      const scope = `context=namespace;namespace=${name}`;
      const current = (await tell(pass, member, [`get-config:${scope}`])).get(
        `get-config:${scope}`,
      );
      const commands = settings
        .filter(([key, value]) => field(current ?? '', key) !== String(value))
        .map(
          ([key, value]) => `set-config:${scope};${key.replace('storage-engine.', '')}=${value}`,
        );
      const replies = commands.length > 0 ? [...(await tell(pass, member, commands)).values()] : [];
      const refusal = replies.find((reply) => reply !== 'ok');
      if (refusal === undefined) continue;
      const message = `${member.name} refused a higher eviction limit: ${refusal}`;
      throw new Blocked({ kind: 'Refused', pod: member.name, message });
    }
  }
}

/** In an order that never passes through a lower limit. */
function raisedSettings(running: NamespaceConfig, next: NamespaceConfig): Setting[] {
  const settings: Setting[] = [];
  if (evictsAtPercent(next) > evictsAtPercent(running)) {
    settings.push(['storage-engine.evict-used-pct', Number(next.storage['evict-used-pct'] ?? 0)]);
  }
  if (evictsAtIndexBytes(next) <= evictsAtIndexBytes(running)) return settings;
  const key = 'evict-indexes-memory-pct';
  if (evictsAtIndexBytes(next) === Infinity) return [...settings, [key, 0]];
  const both: Setting[] = [
    [key, Number(next.settings[key])],
    ['indexes-memory-budget', ownIndexBudget(next)],
  ];
  return [...settings, ...(ownIndexBudget(next) > ownIndexBudget(running) ? both.reverse() : both)];
}
