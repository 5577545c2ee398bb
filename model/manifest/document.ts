import { isAlias, isMap as isYamlMap, isNode, isScalar, isSeq } from 'yaml';
import type { Alias, Document, LineCounter, Node, Scalar, YAMLMap, YAMLSeq } from 'yaml';
import type { PathSegment } from '../field-path';
import { quote } from '../findings';
import { isList, isMap, valueAt } from '../json';
import { MAX_DEPTH } from '../limits';
import { scalarValue } from './scalars';
import { assertLegible, assertText, UnreadableFile } from './text';
import { TOO_DEEP } from './tokens';

/** Roughly in bytes, for all the aliases of a file together. */
const ALIAS_BUDGET = 2_000_000;
const NODE_COST = 100;

/** Turns YAML documents into plain values, and remembers the line of every key and item. */
export class DocumentReader {
  private readonly keyLines = new WeakMap<object, Map<PathSegment, number>>();
  private readonly itemLines = new WeakMap<object, number[]>();
  private readonly anchors = new Map<string, Node>();
  private readonly targets = new Map<Alias, Node | undefined>();
  private budget = ALIAS_BUDGET;

  constructor(private readonly lines: LineCounter) {}

  read(document: Document): unknown {
    this.anchors.clear();
    return this.convert(document.contents, 0);
  }

  lineOfNode(node: unknown): number {
    return this.lines.linePos(isNode(node) ? (node.range?.[0] ?? 0) : 0).line;
  }

  /** The line of the deepest part of the path that the file has. */
  lineOfPath(root: unknown, path: PathSegment[]): number | undefined {
    const segment = path.at(-1);
    if (segment === undefined) return undefined;
    const parent = valueAt(root, path.slice(0, -1));
    const line = isList(parent)
      ? this.itemLines.get(parent)?.[Number(segment)]
      : isMap(parent) && this.keyLines.get(parent)?.get(segment);
    return line || this.lineOfPath(root, path.slice(0, -1));
  }

  private refuse(node: unknown, message: string): never {
    throw new UnreadableFile(this.lineOfNode(node), message);
  }

  private convert(node: unknown, depth: number, via?: Alias): unknown {
    if (depth > MAX_DEPTH) this.refuse(via ?? node, TOO_DEEP);
    this.enter(node, via);
    if (isAlias(node)) {
      if (!via) this.targets.set(node, this.anchors.get(node.source));
      const target = this.targets.get(node);
      if (!target) this.refuse(node, `No anchor &${node.source} comes before this alias.`);
      return this.convert(target, depth + 1, via ?? node);
    }
    if (isYamlMap(node)) return this.convertMap(node, depth + 1, via);
    if (isSeq(node)) return this.convertList(node, depth + 1, via);
    return isScalar(node) ? this.convertScalar(node) : null;
  }

  /** Notes an anchor where it is written, and counts what an alias repeats. */
  private enter(node: unknown, via?: Alias): void {
    if (via) {
      this.budget -= NODE_COST + (isScalar(node) ? (node.source?.length ?? 0) : 0);
      if (this.budget < 0) this.refuse(via, 'The aliases in this file expand to too much data.');
    } else if (isNode(node) && node.anchor) {
      this.anchors.set(node.anchor, node);
    }
  }

  private convertScalar(node: Scalar): unknown {
    const value = scalarValue(node);
    const check = node.type === 'PLAIN' ? assertLegible : assertText;
    check(node.source ?? '', this.lineOfNode(node));
    if (typeof value === 'number' && !Number.isFinite(value)) {
      this.refuse(node, `${node.source} is not a number that Kubernetes can store.`);
    }
    return value;
  }

  private convertList(node: YAMLSeq, depth: number, via?: Alias): unknown[] {
    const list = node.items.map((item) => this.convert(item, depth, via));
    this.itemLines.set(
      list,
      node.items.map((item) => this.lineOfNode(item)),
    );
    return list;
  }

  private convertMap(node: YAMLMap, depth: number, via?: Alias): object {
    const entries = new Map<string, unknown>();
    const lines = new Map<PathSegment, number>();
    const bases: unknown[] = [];
    for (const { key, value } of node.items) {
      if (!isScalar(key))
        this.refuse(key ?? node, 'A key must be plain text. Is this an unrendered template?');
      this.enter(key, via);
      const name = key.source ?? '';
      assertLegible(name, this.lineOfNode(key));
      const converted = this.convert(value, depth, via);
      if (name === '<<' && key.type === 'PLAIN') {
        if (![converted].flat().every(isMap)) this.refuse(key, '<< merges only maps.');
        bases.push(converted);
        continue;
      }
      if (lines.has(name)) {
        this.refuse(
          key,
          `${quote(name)} is also on line ${lines.get(name)}. Keep one, or put --- between two manifests.`,
        );
      }
      entries.set(name, converted);
      lines.set(name, this.lineOfNode(key));
    }
    for (const base of bases.flat().filter(isMap)) {
      for (const [name, line] of this.keyLines.get(base) ?? []) {
        if (lines.has(name)) continue;
        entries.set(String(name), base[name]);
        lines.set(name, line);
      }
    }
    const map = Object.fromEntries(entries);
    if (lines.size > 0) this.keyLines.set(map, lines);
    return map;
  }
}
