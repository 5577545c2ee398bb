import { CST, Lexer, Parser, type LineCounter } from 'yaml';
import { MAX_DEPTH, MAX_TOKENS, withCommas } from '../limits';
import { UnreadableFile } from './text';

export const TOO_DEEP = `This is nested more than ${MAX_DEPTH} levels deep.`;
const TOO_MANY = `This is too long: Gantry reads at most ${withCommas(MAX_TOKENS)} words, punctuation marks and line ends at once. Split the file, or leave out status and managedFields.`;

/** The lexer's own signals, which are not in the text. */
const SIGNALS = [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR];

function lineEndsIn(lexeme: string): number {
  let count = 0;
  for (let at = lexeme.indexOf('\n'); at >= 0; at = lexeme.indexOf('\n', at + 1)) count++;
  return count;
}

/** Builds no tree, so a text that is too long costs next to nothing. */
function lexemesOf(text: string): string[] {
  const lexemes: string[] = [];
  let [tokens, line, brackets] = [0, 1, 0];
  for (const lexeme of new Lexer().lex(text)) {
    const lineEnds = lineEndsIn(lexeme);
    if (!SIGNALS.includes(lexeme) && lexeme.trim() !== '') tokens++;
    if ((tokens += lineEnds) > MAX_TOKENS) throw new UnreadableFile(line, TOO_MANY);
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
  lines.addNewLine(0);
  for (const lexeme of lexemesOf(text)) {
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === 'error') return yield* parser.end();
    }
    if (parser.stack.length > MAX_DEPTH + 2) {
      throw new UnreadableFile(lines.linePos(parser.offset).line, TOO_DEEP);
    }
  }
  yield* parser.end();
}
