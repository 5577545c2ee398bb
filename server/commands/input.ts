import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder; name the files in it',
  EACCES: 'permission denied',
};

/** The bytes of a file named on the command line, where `-` is standard input. */
export async function readInput(file: string): Promise<Uint8Array> {
  try {
    return await (file === '-' ? buffer(process.stdin) : readFile(file));
  } catch (error) {
    const code = error instanceof Error && 'code' in error ? String(error.code) : '';
    throw new Error(`Cannot read ${file}: ${REASONS[code] ?? String(error)}.`, { cause: error });
  }
}
