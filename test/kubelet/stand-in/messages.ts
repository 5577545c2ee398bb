import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';

/** A data file, known by the mark in its header, so that it follows its volume and a wipe ends it. */
export interface MarkedFile {
  mark: string;
  bytes?: number;
}

export type ToHub =
  | { type: 'start'; config: string; name: string; files: Record<string, MarkedFile> }
  | { type: 'resolved'; host: string; ip: string }
  | { type: 'stop' };

export type FromHub =
  { type: 'log'; line: string } | { type: 'ready'; port: number } | { type: 'exit'; code: number };

/** One JSON message a line. Returns the function that sends one. */
export function converse<In, Out>(socket: Socket, receive: (message: In) => void) {
  createInterface({ input: socket })
    .on('line', (line) => receive(JSON.parse(line)))
    .on('error', () => socket.destroy());
  return (message: Out) => void socket.write(`${JSON.stringify(message)}\n`);
}
