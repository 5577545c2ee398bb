import type { Fullness, Problem } from '@/model/api/status';
import { lossProblem } from '@/model/copies/losses';
import { FillTrend } from '@/model/health/fill-trend';
import {
  describeFullness,
  fullestGauge,
  fullnessAlarm,
  shareOfLimit,
  type Gauge,
} from '@/model/health/fullness';
import { problemsIn } from '@/model/health/problems';
import { openAccessProblem } from '@/model/validate/open-access';
import { timestamp } from '../clock';
import type { Look } from '../look';
import type { Pass } from '../pass-state';
import { deletedVolumeProblem } from './losses';

/** Sets `status.fullness` and `status.alarms`, which hold in every phase. */
export function describeAlarms(pass: Pass, look: Look): void {
  const { status, cluster } = pass;
  const fullness = fullnessOf(pass, look);
  status.fullness = fullness.length > 0 ? fullness : undefined;
  const alarms = [
    deletedVolumeProblem(look.observed),
    ...fullness.map(fullnessAlarm),
    lossProblem(status),
    blockedDrain(look),
    openAccessProblem(cluster, look.desired),
  ].filter((alarm) => alarm !== undefined);
  status.alarms = alarms.length > 0 ? problemsIn({ alarms }) : undefined;
}

function fullnessOf(pass: Pass, { members }: Look): Fullness[] {
  const names = members.flatMap(({ contents }) => Object.keys(contents?.config.namespaces ?? {}));
  return [...new Set(names)].map((namespace) => {
    const gauge = fullestGauge(namespace, members);
    const before = pass.status.fullness?.find((each) => each.namespace === namespace);
    return {
      ...describeFullness(namespace, members, gauge, before),
      fullAt: gauge && !gauge.evictsFirst ? fullAt(pass, namespace, gauge) : undefined,
    };
  });
}

function fullAt({ memory, status }: Pass, namespace: string, gauge: Gauge): string | undefined {
  // Another size or limit moves the share without any growth.
  const basis = `${status.completedGeneration}/${status.size}/${gauge.of}`;
  const known = memory.fillTrends.get(namespace);
  const trend = known?.basis === basis ? known.trend : new FillTrend();
  memory.fillTrends.set(namespace, { basis, trend });
  const time = trend.fullAt({ time: Date.now(), share: shareOfLimit(gauge) });
  return time === undefined ? undefined : timestamp(new Date(time));
}

function blockedDrain({ members, drainObstacle }: Look): Problem | undefined {
  if (!drainObstacle?.lasts) return undefined;
  const cordoned = members.find((member) => member.cordoned);
  if (!cordoned) return undefined;
  const message = `${cordoned.name} is on the cordoned Kubernetes node ${cordoned.host}, and cannot be evicted. ${drainObstacle.message}`;
  return { kind: 'DrainBlocked', pod: cordoned.name, message };
}
