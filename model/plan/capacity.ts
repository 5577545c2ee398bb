import type { DataLoss } from '../api/status';
import type { NamespaceConfig, ServerConfig } from '../config/types';
import type { NamespaceReport, ObservedCluster } from './observed';
import { copiesOf, factorsOf } from './replication';
import type { Roster } from './roster';

const DEFAULT_STOP_WRITES_PERCENT = 70;

/** The namespaces that these pods could not hold without evicting records or refusing writes. */
export function overfullNamespaces(roster: Roster, observed: ObservedCluster): DataLoss['risks'] {
  const running = observed.pods.flatMap((pod) =>
    pod.server && pod.contents ? [pod.contents.config] : [],
  );
  return [...factorsOf(roster.configs).keys()].flatMap((namespace) => {
    const reports = observed.pods.flatMap((pod) => pod.server?.namespaces[namespace] ?? []);
    if (reports.length === 0) return [];
    const after = load(namespace, roster.configs, reports);
    // A cluster that is too full already may still be restarted, or grown a little.
    if (after <= 1 || after <= load(namespace, running, reports)) return [];
    return {
      namespace,
      message: `Aerospike namespace ${namespace} would fill each server to ${Math.round(after * 100)}% of the point where it evicts records or stops writes.`,
      remedy: 'Keep more pods, or give the namespace more room first.',
    };
  });
}

/** The fullest server's share of the data, over what it can take. */
function load(namespace: string, configs: ServerConfig[], reports: NamespaceReport[]): number {
  const sum = (pick: (report: NamespaceReport) => number) =>
    reports.reduce((total, report) => total + pick(report), 0);
  const holders = configs.flatMap((config) => config.namespaces[namespace] ?? []);
  // Counting masters stays right during migrations, when some records have extra copies.
  const recordBytes =
    sum((each) => each.usedBytes) /
    Math.max(
      1,
      sum((each) => each.objects),
    );
  const allCopies = recordBytes * sum((each) => each.masterObjects) * copiesOf(namespace, configs);
  const deviceBytes = Math.min(...reports.map((report) => report.totalBytes));
  const room = Math.min(...holders.map((holder) => usableBytes(holder, deviceBytes)));
  return allCopies / holders.length / room;
}

function usableBytes({ storage }: NamespaceConfig, deviceBytes: number): number {
  const files = Array.isArray(storage.file) ? storage.file.length : 0;
  const total =
    Number(storage['data-size'] ?? 0) || files * Number(storage.filesize ?? 0) || deviceBytes;
  const limits = [
    storage['stop-writes-used-pct'] ?? DEFAULT_STOP_WRITES_PERCENT,
    storage['evict-used-pct'] ?? 0,
  ].map((percent) => Number(percent) || 100);
  return (total * Math.min(...limits)) / 100;
}
