import { diffConfig } from '../config/diff';
import { findParameter, TABLE_VERSION, type ConfigContext } from '../config/parameters';
import type { ConfigChange, NamespaceConfig, ServerConfig, Settings } from '../config/types';
import { compareVersions, parseImage } from '../image';

/** Every config has the first two. Gantry chooses the others itself while they are unset. */
const ALWAYS_MEANT = [
  'proto-fd-max',
  'replication-factor',
  'work-directory',
  'user-path',
  'indexes-memory-budget',
];

function chosen(context: ConfigContext, settings: Settings = {}): Settings {
  return Object.fromEntries(
    Object.entries(settings).filter(
      ([key, value]) =>
        ALWAYS_MEANT.includes(key) || value !== findParameter(context, key)?.default,
    ),
  );
}

const unlessEmpty = <T extends object>(map: T) => (Object.keys(map).length > 0 ? map : undefined);

function namespaceMeaning({ engine, settings, storage, sets = {}, geo }: NamespaceConfig) {
  // The first write creates a set, so listing one says nothing.
  const tuned = Object.entries(sets)
    .map(([name, set]) => [name, chosen('set', set)] as const)
    .filter(([, set]) => unlessEmpty(set));
  return {
    engine,
    settings: chosen('namespace', settings),
    storage: chosen(engine, storage),
    sets: unlessEmpty(Object.fromEntries(tuned)),
    geo: unlessEmpty(chosen('geo', geo)),
  };
}

/** Without the defaults that are written out. A server newer than the tables may have others. */
export function configMeaning(config: ServerConfig, image: string): ServerConfig {
  if (compareVersions(parseImage(image).version ?? TABLE_VERSION, TABLE_VERSION) > 0) return config;
  const { service, network, namespaces, logging, modLua } = config;
  return {
    ...config,
    service: chosen('service', service),
    network: {
      service: chosen('network.service', network.service),
      heartbeat: chosen('network.heartbeat', network.heartbeat),
      fabric: chosen('network.fabric', network.fabric),
      admin: unlessEmpty(chosen('network.admin', network.admin)),
    },
    namespaces: Object.fromEntries(
      Object.entries(namespaces).map(([name, namespace]) => [name, namespaceMeaning(namespace)]),
    ),
    logging: logging.map(({ name, levels, settings }) => ({
      name,
      levels: Object.fromEntries(
        Object.entries(levels).filter(([key, level]) => key === 'any' || level !== levels.any),
      ),
      settings: unlessEmpty(chosen('syslog', settings)),
    })),
    modLua: unlessEmpty(chosen('mod-lua', modLua)),
  };
}

/** The differences that a server would notice. */
export function realChanges(from: ServerConfig, to: ServerConfig, image: string): ConfigChange[] {
  const changes = diffConfig(from, to);
  if (changes.length === 0) return changes;
  const real = diffConfig(configMeaning(from, image), configMeaning(to, image));
  return real.map((change) => changes.find(({ path }) => path === change.path) ?? change);
}
