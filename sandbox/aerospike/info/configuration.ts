import { LOG_CONTEXTS, type NamespaceSettings, type Section } from '../config/settings';
import { readValue } from '../config/values';
import type { SimulatedServer } from '../server';
import { joinPairs, type Arguments, type Pairs } from './pairs';

const REFUSED = 'ERROR:4:invalid set-config parameter';
const SELECTORS = ['context', 'namespace', 'id', 'set'];
const GEO = 'geo2dsphere-within';
const NEVER_REPORTED = ['user', 'group', 'feature-key-file', 'file', 'device'];

function describe(section: Section, prefix = '', skip = NEVER_REPORTED): Pairs {
  return [...section.parameters.values()].flatMap(({ key, type }): Pairs => {
    if (skip.includes(key)) return [];
    const values = type === 'repeated' ? section.list(key) : [section.text(key) ?? 'null'];
    return values.map((value) => [prefix + key, value]);
  });
}

export function describeNamespace({ own, geo, storage, engine }: NamespaceSettings): Pairs {
  const paths = ['file', 'device'].flatMap((kind): Pairs =>
    storage.list(kind).map((path, index) => [`storage-engine.${kind}[${index}]`, path]),
  );
  return [
    ...describe(own),
    ...describe(geo, `${GEO}.`),
    ['index-type', 'mem'],
    ['sindex-type', 'mem'],
    ['storage-engine', engine ?? 'memory'],
    ...paths,
    ...describe(storage, 'storage-engine.'),
  ];
}

function describeNetwork({ settings, seeds }: SimulatedServer): Pairs {
  const seedKey = 'mesh-seed-address-port';
  return [
    ...[...settings.network].flatMap(([name, section]) => describe(section, `${name}.`, [seedKey])),
    ...[...seeds].map((seed): Pairs[number] => [`heartbeat.${seedKey}`, seed]),
  ];
}

const namespaceIn = ({ settings }: SimulatedServer, args: Arguments) =>
  settings.namespace(args.get('namespace') ?? args.get('id'));

export function getConfig(server: SimulatedServer, args: Arguments): string {
  switch (args.get('context') ?? 'service') {
    case 'service':
      return joinPairs(describe(server.settings.service));
    case 'network':
      return joinPairs(describeNetwork(server));
    case 'security':
      return server.settings.security ? 'privilege-refresh-period=300;session-ttl=86400' : '';
    case 'namespace': {
      const namespace = namespaceIn(server, args);
      return namespace ? joinPairs(describeNamespace(namespace)) : 'ERROR:20:namespace not found';
    }
    default:
      return 'ERROR:4:invalid context';
  }
}

export function describeSets({ settings }: SimulatedServer, _: Arguments, path: string): string {
  const [onlyNamespace, onlySet] = path.split('/');
  const counters = ['objects', 'tombstones', 'data_used_bytes', 'truncate_lut', 'sindexes'];
  const lines = settings.namespaces.flatMap(({ name, sets }) =>
    [...sets]
      .filter(([set]) => (onlyNamespace || name) === name && (onlySet || set) === set)
      .map(([set, section]): Pairs => [
        ['ns', name],
        ['set', set],
        ...counters.map((counter): Pairs[number] => [counter, 0]),
        ['index_populating', false],
        ['truncating', false],
        ...describe(section),
      ]),
  );
  return lines.map((pairs) => `${joinPairs(pairs, ':')};`).join('');
}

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
  const { value } = reading;
  if (key === 'default-ttl' && value !== '0' && namespaceIn(server, args)?.cannotExpire()) {
    return REFUSED;
  }
  if (key === 'proto-fd-max' && Number(value) > server.machine.openFileLimit) return REFUSED;
  section.set(key, value);
  server.view?.resume();
  // A stalled exchange is retried until it works. A finished one stands until `recluster`.
  if (key === 'replication-factor' && (!server.view || server.view.stalled))
    server.cluster.refresh();
  return 'ok';
}

export function listLogLevels({ settings }: SimulatedServer, id: string): string {
  const sink = settings.sinks[Number(id)];
  if (!sink) return 'ERROR:4:bad id';
  return LOG_CONTEXTS.map((context) => `${context}:${sink.levelOf(context).toUpperCase()}`).join(
    ';',
  );
}

export function setLogLevel({ settings }: SimulatedServer, args: Arguments): string {
  const sink = settings.sinks[Number(args.get('id'))];
  const [context = '', level = ''] = [...args].find(([key]) => key !== 'id') ?? [];
  return sink?.setLevel(context, level) ? 'ok' : 'ERROR:4:bad context or level';
}
