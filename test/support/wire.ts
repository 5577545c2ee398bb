import { connect } from 'node:net';
import type { Duplex } from 'node:stream';

/** Sends one frame and returns the body of the first reply. It shares nothing with Gantry's client. */
export async function exchange(connection: Duplex, type: number, body: Buffer): Promise<Buffer> {
  const header = Buffer.of(2, type, 0, 0, 0, 0, 0, 0);
  header.writeUIntBE(body.length, 2, 6);
  connection.write(Buffer.concat([header, body]));
  let reply = Buffer.alloc(0);
  for await (const chunk of connection) {
    reply = Buffer.concat([reply, chunk]);
    if (reply.length >= 8 && reply.length >= 8 + reply.readUIntBE(2, 6)) return reply.subarray(8);
  }
  throw new Error('The connection closed before the reply was whole.');
}

/** One info command's value. It closes the connection. */
export async function askOver(connection: Duplex, command: string): Promise<string> {
  const reply = await exchange(connection, 1, Buffer.from(`${command}\n`));
  return reply.toString().slice(command.length + 1, -1);
}

export const askAt = (host: string, port: number, command: string) =>
  askOver(connect(port, host), command);
