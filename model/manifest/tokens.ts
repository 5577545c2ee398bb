import { CST, Lexer, Parser, type LineCounter } from 'yaml';
import { MAX_COLLECTIONS, MAX_DEPTH, MAX_SPEC_BYTES, MAX_TOKENS, withCommas } from '../limits';
import { UnreadableFile } from './text';

export const TOO_DEEP = `This is nested more than ${MAX_DEPTH} levels deep.`;
const tooMany = (limit: number, what: string) =>
  `This is too long: Gantry reads at most ${withCommas(limit)} ${what} at once. Split the file, or leave out status and managedFields.`;

/** The library builds double-quoted text a character at a time, at 32 bytes each. */
const QUOTED_CHARACTERS_PER_TOKEN = 16;
/** A tag brings a node, and a warning, with it. */
const TOKENS_PER_TAG = 3;

/** The lexer's own signals, which are not in the text. */
const SIGNALS = [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR];

function lineEndsIn(lexeme: string): number {
  let count = 0;
  for (let at = lexeme.indexOf('\n'); at >= 0; at = lexeme.indexOf('\n', at + 1)) count++;
  return count;
}

/** The same text in single quotes, which cost nothing, where that takes no other change. */
function requoted(lexeme: string): string {
  const isPlain = lexeme.length > QUOTED_CHARACTERS_PER_TOKEN && /^"[^"'\\\n]+"$/.test(lexeme);
  return isPlain ? `'${lexeme.slice(1, -1)}'` : lexeme;
}

function tokensIn(lexeme: string): number {
  if (SIGNALS.includes(lexeme) || lexeme.trim() === '') return 0;
  if (lexeme.startsWith('!')) return TOKENS_PER_TAG;
  return lexeme.startsWith('"') ? Math.ceil(lexeme.length / QUOTED_CHARACTERS_PER_TOKEN) : 1;
}

/** Builds no tree, so a text that is too long costs next to nothing. */
function lexemesOf(text: string): string[] {
  const lexemes: string[] = [];
  let [tokens, line, brackets] = [0, 1, 0];
  for (const written of new Lexer().lex(text)) {
    const isUnquoted = lexemes.at(-1) === CST.SCALAR;
    const lexeme = isUnquoted ? written : requoted(written);
    const lineEnds = lineEndsIn(lexeme);
    if ((tokens += tokensIn(lexeme) + lineEnds) > MAX_TOKENS) {
      const message =
        lexeme.length > MAX_SPEC_BYTES
          ? `This value is ${Math.ceil(lexeme.length / 1024)} KiB long. The limit for a whole spec is ${MAX_SPEC_BYTES / 1024} KiB.`
          : tooMany(MAX_TOKENS, 'words, punctuation marks and line ends');
      throw new UnreadableFile(line, message);
    }
    if (lexeme === '[' || lexeme === '{') brackets++;
    if (lexeme === ']' || lexeme === '}') brackets--;
    if (brackets > MAX_DEPTH) throw new UnreadableFile(line, TOO_DEEP);
    line += lineEnds;
    lexemes.push(lexeme);
  }
  return lexemes;
}

/** Stops at the first token that is past a limit, before anything recursive sees it. */
export function* boundedTokens(text: string, lines: LineCounter): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  const collections = new Set<number>();
  const refusal = (message: string) =>
    new UnreadableFile(lines.linePos(parser.offset).line, message);
  lines.addNewLine(0);
  for (const lexeme of lexemesOf(text)) {
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === 'error') return yield* parser.end();
    }
    if (parser.stack.length > MAX_DEPTH + 2) throw refusal(TOO_DEEP);
    const innermost = parser.stack.at(-1);
    if (CST.isCollection(innermost)) collections.add(innermost.offset);
    // Each pair in `[a: 1, b: 2]` is a map of its own.
    const isInList = innermost?.type === 'flow-collection' && innermost.start.source === '[';
    if (isInList && (lexeme === ':' || lexeme === '?')) collections.add(parser.offset - 1);
    if (collections.size > MAX_COLLECTIONS) {
      throw refusal(tooMany(MAX_COLLECTIONS, 'lists and maps'));
    }
  }
  yield* parser.end();
}
