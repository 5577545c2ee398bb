import type { FileProblem } from '../manifest/text';
import type { Statement } from './parse-conf';

const OWN_ADDRESS = 'each pod has an address of its own; see aerospikeNetworkPolicy';
const SEEDS = "the pods find each other by Gantry's own mesh seeds";
const PROCESS = 'the pod decides how the server process runs';

/** Keys that describe the old machine rather than the database, and why a pod has no use for them. */
const MACHINE_KEYS: [place: RegExp, reason: string][] = [
  [/^service (node-id|node-id-interface)$/, 'each pod gets a node id of its own'],
  [/^service (user|group|pidfile|run-as-daemon)$/, PROCESS],
  [/^network \w+ (address|(alternate-)?access-(address|port))$/, OWN_ADDRESS],
  [/^network heartbeat (mesh-seed-address-port|multicast-group|multicast-ttl)$/, SEEDS],
  [/^network info$/, 'servers ignore it since 8.1'],
];

function reasonToDrop(place: string, { body = [] }: Statement): string | undefined {
  const isMulticast =
    place === 'network heartbeat' &&
    body.some(({ key, values }) => key === 'mode' && values[0] === 'multicast');
  if (isMulticast) return `it uses multicast, and ${SEEDS}`;
  return MACHINE_KEYS.find(([pattern]) => pattern.test(place))?.[1];
}

/** Leaves out what cannot move to Kubernetes, with a warning for each line. */
export function portableStatements(
  statements: Statement[],
  warnings: FileProblem[],
  parent = '',
): Statement[] {
  return statements.flatMap((statement) => {
    const { key, line, body } = statement;
    const place = `${parent} ${key}`.trim();
    const reason = reasonToDrop(place, statement);
    if (!reason) return [{ ...statement, body: body && portableStatements(body, warnings, place) }];
    warnings.push({ line, message: `${key} is left out: ${reason}.` });
    return [];
  });
}
