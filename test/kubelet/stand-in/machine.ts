import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { RECORDED_BUILD } from '@/sandbox/aerospike/build';
import type { Machine } from '@/sandbox/aerospike/machine';
import { DEFAULT_PACE } from '@/sandbox/pace';
import type { MarkedFile } from './messages';

export const PACE = { ...DEFAULT_PACE, loadMs: 50, joinMs: 500, staleMs: 500 };

/** Begins as the real server's header does, which is how the pod's scripts know a data file. */
const MARK = '\x22\x03surtIC stand-in ';
const MARK_BYTES = MARK.length + randomUUID().length;

/** The container as it really is. `files` gains each data file that is opened. */
export function thisContainer(files: Record<string, MarkedFile>): Machine {
  const limits = fs.readFileSync('/proc/self/limits', 'utf8');
  return {
    name: process.env.MY_POD_NAME,
    ip: process.env.MY_POD_IP,
    build: RECORDED_BUILD,
    openFileLimit: Number(/Max open files +(\d+)/.exec(limits)[1]),
    hasFolder: (path) => fs.existsSync(`${path}/`),
    open(path, kind) {
      try {
        files[path] = {
          mark: markOf(path, kind),
          bytes: kind === 'device' ? deviceBytes(path) : undefined,
        };
        return { bytes: files[path].bytes };
      } catch (error) {
        return error.message;
      }
    },
    resolve: () => undefined,
    log: () => {},
  };
}

function markOf(path: string, kind: 'file' | 'device') {
  const { O_RDWR, O_CREAT, O_SYNC } = fs.constants;
  const file = fs.openSync(path, O_RDWR | O_SYNC | (kind === 'file' ? O_CREAT : 0));
  const header = Buffer.alloc(MARK_BYTES);
  fs.readSync(file, header);
  if (header.every((byte) => byte === 0)) {
    header.write(MARK + randomUUID());
    fs.writeSync(file, header, 0, MARK_BYTES, 0);
  }
  fs.closeSync(file);
  if (!header.toString().startsWith(MARK))
    throw new Error('not an Aerospike device but not erased');
  return header.toString();
}

function deviceBytes(path: string) {
  const { rdev } = fs.statSync(path);
  const number = `${(rdev >> 8) & 0xfff}:${(rdev & 0xff) | ((rdev >> 12) & 0xfff00)}`;
  return Number(fs.readFileSync(`/sys/dev/block/${number}/size`, 'utf8')) * 512;
}
