const VERSION = 2;
const HEADER_BYTES = 8;
/** Far above any info or admin reply. More means that the peer is not Aerospike. */
const MAX_BODY_BYTES = 16 * 1024 * 1024;

const frameTypes = { info: 1, admin: 2 } as const;
export type FrameType = keyof typeof frameTypes;

export class ProtocolError extends Error {
  override readonly name = 'ProtocolError';
}

export function encodeFrame(type: FrameType, body: Buffer): Buffer {
  const header = Buffer.from([VERSION, frameTypes[type], 0, 0, 0, 0, 0, 0]);
  header.writeUIntBE(body.length, 2, 6);
  return Buffer.concat([header, body]);
}

/** The first frame's body and what follows it, or nothing while the frame is incomplete. */
export function decodeFrame(
  type: FrameType,
  bytes: Buffer,
): { body: Buffer; rest: Buffer } | undefined {
  if (bytes.length < HEADER_BYTES) return undefined;
  const length = bytes.readUIntBE(2, 6);
  if (bytes[0] !== VERSION || bytes[1] !== frameTypes[type] || length > MAX_BODY_BYTES) {
    throw new ProtocolError(`the reply is not an Aerospike ${type} frame`);
  }
  const end = HEADER_BYTES + length;
  if (bytes.length < end) return undefined;
  return { body: bytes.subarray(HEADER_BYTES, end), rest: bytes.subarray(end) };
}
