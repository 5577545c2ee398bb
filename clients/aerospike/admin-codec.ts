/** The bodies of Aerospike's admin frames: a 16-byte header, then fields of length, id and value. */

const HEADER_BYTES = 16;

export const commands = {
  createUser: 1,
  dropUser: 2,
  setPassword: 3,
  grantRoles: 5,
  revokeRoles: 6,
  queryUsers: 9,
  createRole: 10,
  dropRole: 11,
  grantPrivileges: 12,
  revokePrivileges: 13,
  setWhitelist: 14,
  queryRoles: 16,
  login: 20,
} as const;

export const fieldIds = {
  user: 0,
  password: 1,
  credential: 3,
  roles: 10,
  role: 11,
  privileges: 12,
  whitelist: 13,
} as const;

/** The server also has a built-in role of each name. */
export const privilegeCodes: Record<string, number> = {
  'user-admin': 0,
  'sys-admin': 1,
  'data-admin': 2,
  'udf-admin': 3,
  'sindex-admin': 4,
  read: 10,
  'read-write': 11,
  'read-write-udf': 12,
  write: 13,
  truncate: 14,
  'masking-admin': 15,
  'read-masked': 16,
  'write-masked': 17,
};

/** From this code on, a privilege is followed by its namespace and set, which may be empty. */
const FIRST_SCOPED_CODE = 10;

export interface Privilege {
  code: number;
  namespace: string;
  set: string;
}

export type Field = [id: number, value: Buffer];

export interface AdminRecord {
  result: number;
  fields: Map<number, Buffer>;
}

export class MalformedAdminReply extends Error {
  constructor() {
    super('the server sent an admin reply that is cut short');
  }
}

class Reader {
  private offset = 0;

  constructor(private readonly bytes: Buffer) {}

  get atEnd(): boolean {
    return this.offset === this.bytes.length;
  }

  take(length: number): Buffer {
    if (length < 0 || this.offset + length > this.bytes.length) throw new MalformedAdminReply();
    this.offset += length;
    return this.bytes.subarray(this.offset - length, this.offset);
  }

  byte(): number {
    return this.take(1).readUInt8();
  }

  shortText(): string {
    return this.take(this.byte()).toString();
  }

  counted<T>(readItem: () => T): T[] {
    return Array.from({ length: this.byte() }, readItem);
  }
}

/** Throws on a count that does not fit its one byte, where it would shift all that follows. */
function countByte(count: number): Buffer {
  const byte = Buffer.alloc(1);
  byte.writeUInt8(count);
  return byte;
}

function shortText(text: string): Buffer {
  return Buffer.concat([countByte(Buffer.byteLength(text)), Buffer.from(text)]);
}

export function encodeRequest(command: number, fields: Field[]): Buffer {
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt8(command, 2);
  header.writeUInt8(fields.length, 3);
  const encoded = fields.flatMap(([id, value]) => {
    const prefix = Buffer.alloc(5);
    prefix.writeUInt32BE(value.length + 1);
    prefix.writeUInt8(id, 4);
    return [prefix, value];
  });
  return Buffer.concat([header, ...encoded]);
}

export function decodeRecords(body: Buffer): AdminRecord[] {
  const reader = new Reader(body);
  const records: AdminRecord[] = [];
  while (!reader.atEnd) {
    const header = reader.take(HEADER_BYTES);
    const fields = Array.from({ length: header.readUInt8(3) }, (): Field => {
      const length = reader.take(4).readUInt32BE();
      return [reader.byte(), reader.take(length - 1)];
    });
    records.push({ result: header.readUInt8(1), fields: new Map(fields) });
  }
  return records;
}

export function encodeNames(names: string[]): Buffer {
  return Buffer.concat([countByte(names.length), ...names.map(shortText)]);
}

export function decodeNames(value: Buffer): string[] {
  const reader = new Reader(value);
  return reader.counted(() => reader.shortText());
}

export function encodePrivileges(privileges: Privilege[]): Buffer {
  const encoded = privileges.flatMap(({ code, namespace, set }) => [
    Buffer.of(code),
    ...(code >= FIRST_SCOPED_CODE ? [shortText(namespace), shortText(set)] : []),
  ]);
  return Buffer.concat([countByte(privileges.length), ...encoded]);
}

export function decodePrivileges(value: Buffer): Privilege[] {
  const reader = new Reader(value);
  return reader.counted(() => {
    const code = reader.byte();
    const scope = () => (code >= FIRST_SCOPED_CODE ? reader.shortText() : '');
    return { code, namespace: scope(), set: scope() };
  });
}
