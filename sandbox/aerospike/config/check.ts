import { posix } from 'node:path';
import { configError, Fatal } from '../fatal';
import type { Machine } from '../machine';
import type { NamespaceSettings, Settings } from './settings';

const NO_SUCH_FILE = 'No such file or directory';

/** What the server checks once it has read the whole file, and before it opens its storage. */
export function checkSettings(settings: Settings, machine: Machine): void {
  settings.namespaces.forEach(checkNamespace);
  const clusterName = settings.service.text('cluster-name');
  if (!clusterName) throw configError(4478, "must configure 'cluster-name'");
  if (clusterName.length > 63) throw configError(5468, `bad cluster name '${clusterName}'`);
  if (!settings.namespaces.length) throw configError(4482, 'must configure at least one namespace');
  if (!settings.net('service').number('port'))
    throw configError(4590, 'no service ports configured');
  if (!settings.net('fabric').number('port')) throw configError(4704, 'no fabric ports configured');
  checkMachine(settings, machine);
}

function checkNamespace(namespace: NamespaceSettings) {
  const { engine, storage, paths } = namespace;
  const refuse = (line: number, text: string) => configError(line, `{${namespace.name}} ${text}`);
  const hasDataSize = storage.number('data-size') > 0;
  if (!engine) throw refuse(3320, "must configure 'storage-engine'");
  if (engine === 'memory' && !paths.length && !hasDataSize) {
    throw refuse(3608, "must configure 'data-size' if not using storage backing");
  }
  if (paths.length && hasDataSize) {
    throw refuse(3611, "can't configure 'data-size' if using storage backing");
  }
  if (engine === 'device' && !paths.length) throw refuse(3934, 'has no devices or files');
  if (storage.list('file').length && !storage.number('filesize')) {
    throw refuse(3937, "must configure 'filesize' if using storage files");
  }
  if (namespace.own.number('default-ttl') && namespace.cannotExpire()) {
    throw refuse(
      3326,
      "must configure non-zero 'nsup-period' or 'allow-ttl-without-nsup' true if 'default-ttl' is non-zero",
    );
  }
}

function checkMachine({ service, lua, sinks }: Settings, machine: Machine) {
  const descriptors = service.number('proto-fd-max');
  if (descriptors > machine.openFileLimit) {
    const text = `system file descriptors not enough, config specified ${descriptors}`;
    throw configError(4497, `${machine.openFileLimit} ${text}`);
  }
  for (const { name } of sinks) {
    if (name.includes('/') && !machine.hasFolder(posix.dirname(name))) {
      throw new Fatal('misc', 'log.c:424', `can't open ${name}: 2 (${NO_SUCH_FILE})`);
    }
  }
  const folders = {
    'system metadata': `${service.text('work-directory')}/smd`,
    'Lua user': lua.text('user-path') ?? '',
  };
  for (const [purpose, path] of Object.entries(folders)) {
    if (machine.hasFolder(path)) continue;
    const text = `${purpose} directory '${path}' is not set up properly: ${NO_SUCH_FILE}`;
    throw new Fatal('as', 'as.c:574', text);
  }
}
