import { MAX_INPUT_BYTES, TOO_LARGE } from '../limits';

/** Something wrong with a file, at a line counted from 1. */
export interface FileProblem {
  line: number;
  message: string;
}

export class UnreadableFile extends Error implements FileProblem {
  constructor(
    readonly line: number,
    message: string,
  ) {
    super(message);
  }
}

/** Files that were joined together have one at each seam. */
const BYTE_ORDER_MARK = /^\uFEFF+/gm;
/** Comes along when text is copied from a chat or a README. */
const CODE_FENCE = /^```\w*[ \t]*$/gm;

/** PowerShell writes UTF-16. Without a byte order mark, the zero byte of an ASCII letter tells. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

/** A file's text with plain line ends, however an editor saved it. */
export function plainText(input: string | Uint8Array): string {
  const decoded =
    typeof input === 'string' ? input : new TextDecoder(encodingOf(input)).decode(input);
  return decoded.replace(/\r\n?/g, '\n').replace(BYTE_ORDER_MARK, '').replace(CODE_FENCE, '');
}

export function assertSmall({ length }: string | Uint8Array): void {
  if (length > MAX_INPUT_BYTES) throw new UnreadableFile(1, `This is ${TOO_LARGE}.`);
}

/** Refuses what decoding made of bytes that were no valid text. */
export function assertText(value: string, line: number): void {
  if (value.includes('\uFFFD')) {
    throw new UnreadableFile(line, 'This is not UTF-8 or UTF-16 text. Save the file as UTF-8.');
  }
}

/** For unquoted words: also refuses characters that only look like a space. */
export function assertLegible(value: string, line: number): void {
  assertText(value, line);
  if (/^ *[\u00A0\u2007\u202F\u200B]|[:-]\u00A0|\u00A0:/.test(value)) {
    throw new UnreadableFile(
      line,
      'This line has a non-breaking or zero-width space. Use a plain one.',
    );
  }
}
