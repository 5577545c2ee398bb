import { Composer, Lexer, LineCounter, Parser, type CST, type Document } from 'yaml';
import { parsePath } from '../field-path';
import { isList, isMap, valueAt } from '../json';
import { DocumentReader, MAX_DEPTH, TOO_DEEP } from './document';
import { assertLegible, plainText, UnreadableFile, type FileProblem } from './text';

export interface ManifestDocument {
  value: unknown;
  /** Where it starts. */
  line: number;
  /** Its own text, with its comments. The items of a `List` have none. */
  source?: string;
  /** The line of a field, or else of the nearest field around it that the file has. */
  lineOf: (path: string) => number;
}

export interface ManifestFile {
  /** Those before the first problem, less empty ones. A `List` counts as its items. */
  documents: ManifestDocument[];
  problems: FileProblem[];
}

/** Stops at the first token that is too deep, before anything recursive sees it. */
function* shallowTokens(text: string, lines: LineCounter): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > MAX_DEPTH + 2) {
      throw new UnreadableFile(lines.linePos(parser.offset).line, TOO_DEEP);
    }
  }
  yield* parser.end();
}

/** The parser's own words seldom name the cause, so the usual ones are looked for first. */
function assertWellFormed({ errors: [error] }: Document, text: string, lines: LineCounter): void {
  if (!error) return;
  const { line } = lines.linePos(error.pos[0]);
  const content = text.slice(lines.lineStarts[line - 1], lines.lineStarts[line]);
  assertLegible(content, line);
  const isForeignComment = /(^|\s)\/[/*]/.test(content);
  throw new UnreadableFile(
    line,
    isForeignComment ? 'A comment starts with #, not with // or /*.' : `${error.message}.`,
  );
}

function itemsOf(value: unknown): unknown[] | undefined {
  if (isList(value))
    return value.length > 0 && value.every((item) => valueAt(item, ['kind'])) ? value : undefined;
  const isKubernetesList =
    isMap(value) && typeof value.kind === 'string' && value.kind.endsWith('List');
  return isKubernetesList && isList(value.items) ? value.items : undefined;
}

function manifestsIn(document: Document, source: string, reader: DocumentReader) {
  const root = reader.read(document);
  const start = reader.lineOfNode(document.contents);
  const items = itemsOf(root);
  return (items ?? [root])
    .map((value, index): ManifestDocument => {
      const prefix = items ? [...(isList(root) ? [] : ['items']), index] : [];
      const lineOf = (path: string) =>
        reader.lineOfPath(root, [...prefix, ...parsePath(path)]) ?? start;
      return { value, line: lineOf(''), source: items ? undefined : source, lineOf };
    })
    .filter(({ value }) => value !== null);
}

/** Reads YAML or JSON as people save it. It never throws. */
export function readManifests(input: string | Uint8Array): ManifestFile {
  const file: ManifestFile = { documents: [], problems: [] };
  const text = plainText(input);
  const lines = new LineCounter();
  const reader = new DocumentReader(lines);
  // The library's own check for repeated keys takes quadratic time.
  const composer = new Composer({ schema: 'core', uniqueKeys: false, resolveKnownTags: false });
  try {
    let offset = 0;
    for (const document of composer.compose(shallowTokens(text, lines))) {
      assertWellFormed(document, text, lines);
      const end = document.range[2];
      const source = text.slice(offset, end).replace(/^---[ \t]*\n/m, '');
      offset = end;
      for (const manifest of manifestsIn(document, source, reader)) file.documents.push(manifest);
    }
  } catch (error) {
    const line = error instanceof UnreadableFile ? error.line : 1;
    file.problems.push({ line, message: error instanceof Error ? error.message : String(error) });
  }
  return file;
}
