import { digest, isMap, sameJson, type JsonMap } from '../json';
import { meaningOf } from './meaning';

/** Names what a template gives its clusters. Its description and its spelling play no part. */
export function templateVersion({
  description: _text,
  aerospikeConfig,
  storage,
  ...rest
}: JsonMap): string {
  const volume = isMap(storage) ? volumeMeaning(storage) : null;
  return digest([meaningOf('template', rest), volume, aerospikeConfig ?? {}]).slice(0, 16);
}

/** Any `storage` gives a volume, and the class `""` is not the default one. */
function volumeMeaning({ storageClassName = null, ...rest }: JsonMap) {
  const spelledOut = { volumeMode: 'Filesystem', accessModes: ['ReadWriteOnce'], ...rest };
  return [storageClassName, meaningOf('volume', spelledOut)];
}

export function givesTheSame(a: JsonMap, b: JsonMap): boolean {
  return sameJson(a, b) || templateVersion(a) === templateVersion(b);
}

/** The annotation asks for whatever the template is by then, or for the version that was reviewed. */
export function isResyncRequest(value = ''): boolean {
  return /^(true|[0-9a-f]{16})$/.test(value);
}
