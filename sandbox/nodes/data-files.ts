import { erase, hasHeader, type Copy } from '../aerospike/data-file';
import type { Disk } from './disks';

export const START_METHODS = ['keep', 'refill', 'erase', 'restore'] as const;
export type StartMethod = (typeof START_METHODS)[number];

/** Where a path of the config lies. A device has the empty path on its disk. */
export interface Location {
  disk: Disk;
  path: string;
  /** The size of the volume. */
  capacity: number;
}

/** What the pod's scripts read of a namespace. Unlike the server, they refuse no config. */
export interface NamespaceStorage {
  name: string;
  copies: number;
  startsEmpty: boolean;
  fileBytes: number;
  locations: Location[];
}

type Locate = (path: string, kind: 'file' | 'device') => Location | string;

function bytesOf(word = ''): number {
  const power = 'KMGTP'.indexOf(word.slice(-1).toUpperCase()) + 1;
  return (parseInt(word) || 0) * 1024 ** power;
}

function readNamespaces(config: string, locate: Locate): NamespaceStorage[] {
  const namespaces: NamespaceStorage[] = [];
  let current: NamespaceStorage | undefined;
  let depth = 0;
  for (const line of config.split('\n')) {
    const words = line.replace(/#.*/, '').trim().split(/\s+/);
    const [key, value = ''] = words;
    if (key === 'namespace' && depth === 0) {
      current = { name: value, copies: 2, startsEmpty: false, fileBytes: 0, locations: [] };
      namespaces.push(current);
    }
    if (words.at(-1) === '{') depth++;
    if (key === '}' && --depth === 0) current = undefined;
    if (!current) continue;
    if (key === 'replication-factor') current.copies = Number(value);
    if (key === 'cold-start-empty') current.startsEmpty = value.toLowerCase() === 'true';
    if (key === 'filesize') current.fileBytes = bytesOf(value);
    const location = (key === 'file' || key === 'device') && locate(value, key);
    if (typeof location === 'object') current.locations.push(location);
  }
  return namespaces;
}

const asideOf = (location: Location): Location => ({ ...location, path: `${location.path}.aside` });
const fileAt = ({ disk, path }: Location) => disk.files.get(path);
const hasData = ({ locations }: NamespaceStorage) => locations.map(fileAt).some(hasHeader);
const hasAside = ({ locations }: NamespaceStorage) => locations.map(asideOf).some(fileAt);

function remove(location: Location) {
  const file = fileAt(location);
  if (file) erase(file);
  location.disk.files.delete(location.path);
}

function rename(from: Location, to: Location) {
  const file = fileAt(from);
  remove(to);
  from.disk.files.delete(from.path);
  if (file) to.disk.files.set(to.path, file);
}

/** The files and devices that a pod's config names, and what its scripts do to them. */
export class DataFiles {
  private readonly namespaces: NamespaceStorage[];

  constructor(
    config: string,
    private readonly locate: Locate,
  ) {
    this.namespaces = readNamespaces(config, locate);
  }

  /** The namespaces that have records on storage, set aside or not. */
  get stored(): NamespaceStorage[] {
    return this.namespaces.filter((each) => hasData(each) || hasAside(each));
  }

  get blank(): string[] {
    return this.namespaces
      .filter((each) => each.locations.length > 0 && !hasData(each))
      .map(({ name }) => name);
  }

  get aside(): string[] {
    return this.namespaces.filter(hasAside).map(({ name }) => name);
  }

  get copies(): Copy[] {
    return this.namespaces
      .flatMap(({ locations }) => [...locations, ...locations.map(asideOf)])
      .flatMap((location) => fileAt(location)?.contents ?? []);
  }

  prepareStart(name: string, method: StartMethod): void {
    this.change(name, (namespace) => {
      const { locations } = namespace;
      if (method === 'restore') {
        if (hasAside(namespace)) for (const each of locations) rename(asideOf(each), each);
      } else if (method === 'refill' && this.canSetAside(namespace)) {
        for (const each of locations) rename(each, asideOf(each));
      } else if (method !== 'keep') {
        locations.forEach(remove);
      }
    });
  }

  removeUnused(path: string): void {
    const location = this.locate(path, 'file');
    if (typeof location === 'string') return;
    const isSame = ({ disk, path }: Location) => disk === location.disk && path === location.path;
    if (this.namespaces.some(({ locations }) => locations.some(isSame))) return;
    [asideOf(location), location].forEach(remove);
    location.disk.save();
  }

  lose(): void {
    for (const { name } of this.namespaces) this.prepareStart(name, 'erase');
  }

  discard(name: string): void {
    this.change(name, ({ locations }) => locations.map(asideOf).forEach(remove));
  }

  private change(name: string, action: (namespace: NamespaceStorage) => void) {
    const namespace = this.namespaces.find((each) => each.name === name);
    if (!namespace) return;
    action(namespace);
    for (const { disk } of namespace.locations) disk.save();
  }

  /** Every file counts at its full size, as it does once the server has written all over it. */
  private canSetAside(namespace: NamespaceStorage): boolean {
    const needed = (disk: Disk) =>
      this.namespaces.reduce((sum, each) => {
        const files = each.locations.filter((location) => location.disk === disk).length;
        return sum + files * each.fileBytes * (each === namespace || hasAside(each) ? 2 : 1);
      }, 0);
    const fits = ({ disk, path, capacity }: Location) => path !== '' && needed(disk) <= capacity;
    return hasData(namespace) && !hasAside(namespace) && namespace.locations.every(fits);
  }
}
