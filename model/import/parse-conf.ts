import { assertLegible, plainText, UnreadableFile } from '../manifest/text';

/** One line of `aerospike.conf`, with the section that it opens, if any. */
export interface Statement {
  key: string;
  values: string[];
  line: number;
  body?: Statement[];
}

const MAX_DEPTH = 8;
const MAX_TOKENS = 10_000;
/** A brace, or a word. The braces of an unfilled `${VARIABLE}` stay in their word. */
const TOKEN = /(?:[$@]\{[\w-]*\}|[^ \t{}])+|[{}]/g;

class Sections {
  readonly root: Statement[] = [];
  readonly open: Statement[] = [];
  /** The statement that further words on this line belong to. */
  private unfinished: Statement | undefined;

  private get body(): Statement[] {
    return this.open.at(-1)?.body ?? this.root;
  }

  add(token: string, line: number): void {
    if (token === '{') this.begin(line);
    else if (token === '}') this.end(line);
    else if (this.unfinished?.line === line) this.unfinished.values.push(token);
    else this.body.push((this.unfinished = { key: token, values: [], line }));
  }

  private begin(line: number): void {
    const heading = this.unfinished;
    if (!heading) throw new UnreadableFile(line, 'This { has no section name before it.');
    if (this.open.length >= MAX_DEPTH)
      throw new UnreadableFile(line, 'Sections are nested too deeply. Is a } missing?');
    heading.body = [];
    this.open.push(heading);
    this.unfinished = undefined;
  }

  private end(line: number): void {
    if (!this.open.pop()) throw new UnreadableFile(line, 'This } closes no section.');
    this.unfinished = undefined;
  }
}

/** The file's structure, with no judgement of its keys. Throws `UnreadableFile`. */
export function parseConf(input: string | Uint8Array): Statement[] {
  const sections = new Sections();
  let tokens = 0;
  for (const [index, text] of plainText(input).split('\n').entries()) {
    const [code = ''] = text.split('#', 1);
    for (const [token] of code.matchAll(TOKEN)) {
      if (++tokens > MAX_TOKENS)
        throw new UnreadableFile(index + 1, 'This is too long for an aerospike.conf.');
      assertLegible(token, index + 1);
      sections.add(token, index + 1);
    }
  }
  const unclosed = sections.open.at(-1);
  if (unclosed)
    throw new UnreadableFile(unclosed.line, `The section ${unclosed.key} is never closed with }.`);
  return sections.root;
}
