import type { NamespaceSettings, Section } from '../config/settings';
import { readValue } from '../config/values';
import type { SimulatedServer } from '../server';
import { GEO, namespaceIn } from './get-config';
import type { Arguments } from './pairs';

const REFUSED = 'ERROR:4:invalid set-config parameter';
const SELECTORS = ['context', 'namespace', 'id', 'set'];

interface Change {
  server: SimulatedServer;
  namespace?: NamespaceSettings;
  section: Section;
  key: string;
  value: number;
}

function connectsTooSlowly({ section, key, value }: Change): boolean {
  const after = (name: string) => (name === key ? value : section.number(name));
  return after('connect-timeout-ms') > (after('interval') * after('timeout')) / 3;
}

/** What the real server refuses even though it is in range. */
const REFUSALS: Partial<Record<string, (change: Change) => boolean | undefined>> = {
  'default-ttl': ({ namespace, section, value }) =>
    namespace?.cannotExpire() && value !== (section === namespace.own ? 0 : -1),
  'flush-size': ({ namespace }) => namespace?.paths.length === 0,
  'min-cluster-size': ({ server, value }) => value > (server.view?.members.length ?? 0),
  'proto-fd-max': ({ server, value }) => value > server.machine.openFileLimit,
  'transaction-retry-ms': ({ value }) => value === 0,
  'connect-timeout-ms': connectsTooSlowly,
  interval: connectsTooSlowly,
  timeout: connectsTooSlowly,
};

/** The section and key that `set-config` means by `name`. */
function locate(server: SimulatedServer, args: Arguments, name: string): [Section?, string?] {
  const context = args.get('context');
  if (context === 'service') return [server.settings.service, name];
  if (context === 'network') {
    const [part = '', key] = name.split('.');
    return [server.settings.network.get(part), key];
  }
  const namespace = context === 'namespace' ? namespaceIn(server, args) : undefined;
  const set = args.get('set');
  if (!namespace) return [];
  if (set !== undefined) return [namespace.setNamed(set), name];
  if (name.startsWith(`${GEO}-`)) return [namespace.geo, name.slice(GEO.length + 1)];
  return [namespace.own.parameters.has(name) ? namespace.own : namespace.storage, name];
}

export function setConfig(server: SimulatedServer, args: Arguments): string {
  const [name = '', word = ''] = [...args].find(([key]) => !SELECTORS.includes(key)) ?? [];
  const [section, key = ''] = locate(server, args, name);
  const parameter = section?.parameters.get(key);
  if (!section || !parameter?.live || server.conditions.refusesSetConfig) return REFUSED;
  const reading = readValue(parameter, [word]);
  if ('complaint' in reading) return REFUSED;
  const namespace = namespaceIn(server, args);
  if (REFUSALS[key]?.({ server, namespace, section, key, value: Number(reading.value) })) {
    return REFUSED;
  }
  // The real server says ok to this one, and keeps its old value.
  if (key !== 'advertise-ipv6') section.set(key, reading.value);
  server.view?.resume();
  server.cluster.followLoad();
  // A stalled exchange is retried until it works. A finished one stands until `recluster`.
  if (key === 'replication-factor' && (!server.view || server.view.stalled))
    server.cluster.refresh();
  return 'ok';
}

export function setLogLevel({ settings }: SimulatedServer, args: Arguments): string {
  const sink = settings.sinks[Number(args.get('id'))];
  const [context = '', level = ''] = [...args].find(([key]) => key !== 'id') ?? [];
  return sink?.setLevel(context, level) ? 'ok' : 'ERROR:4:bad parameter';
}
