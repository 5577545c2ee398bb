/** The admin protocol's numbers and layout. A message is a 16-byte header and then its fields. */

export const COMMAND = {
  authenticate: 0,
  createUser: 1,
  dropUser: 2,
  setPassword: 3,
  changePassword: 4,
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

export const FIELD = {
  user: 0,
  password: 1,
  oldPassword: 2,
  credential: 3,
  sessionToken: 5,
  sessionTtl: 6,
  roles: 10,
  role: 11,
  privileges: 12,
  whitelist: 13,
} as const;

export const RESULT = {
  ok: 0,
  queryEnd: 50,
  notSupported: 51,
  notEnabled: 52,
  invalidCommand: 54,
  invalidField: 55,
  invalidUser: 60,
  userExists: 61,
  invalidPassword: 62,
  invalidCredential: 65,
  expiredSession: 66,
  invalidRole: 70,
  roleExists: 71,
  invalidPrivilege: 72,
  invalidWhitelist: 73,
  notAuthenticated: 80,
  roleViolation: 81,
  notWhitelisted: 82,
} as const;

const HEADER_BYTES = 16;
/** Privileges from this code up can be limited to a namespace and a set. */
const FIRST_SCOPED_CODE = 10;

export class Refusal extends Error {
  constructor(readonly result: number) {
    super(`result ${result}`);
  }
}

export interface Privilege {
  code: number;
  namespace: string;
  set: string;
}

export type Fields = [id: number, value: Buffer | string][];

class Cursor {
  private at = 0;

  constructor(private readonly bytes: Buffer) {}

  take(length: number): Buffer {
    if (length < 0 || this.at + length > this.bytes.length) throw new Refusal(RESULT.invalidField);
    return this.bytes.subarray(this.at, (this.at += length));
  }

  byte(): number {
    return this.take(1).readUInt8();
  }

  shortText(): string {
    return this.take(this.byte()).toString();
  }
}

export class AdminRequest {
  readonly command: number;
  private readonly fields = new Map<number, Buffer>();

  constructor(body: Buffer) {
    const cursor = new Cursor(body);
    const header = cursor.take(HEADER_BYTES);
    this.command = header.readUInt8(2);
    for (let left = header.readUInt8(3); left > 0; left--) {
      const length = cursor.take(4).readUInt32BE();
      this.fields.set(cursor.byte(), cursor.take(length - 1));
    }
  }

  text(id: number): string {
    return this.fields.get(id)?.toString() ?? '';
  }

  get roles(): string[] {
    return this.list(FIELD.roles, (cursor) => cursor.shortText());
  }

  get privileges(): Privilege[] {
    return this.list(FIELD.privileges, (cursor) => {
      const code = cursor.byte();
      if (code < FIRST_SCOPED_CODE) return { code, namespace: '', set: '' };
      return { code, namespace: cursor.shortText(), set: cursor.shortText() };
    });
  }

  get whitelist(): string[] {
    return this.text(FIELD.whitelist).split(',').filter(Boolean);
  }

  private list<T>(id: number, readOne: (cursor: Cursor) => T): T[] {
    const field = this.fields.get(id);
    if (!field) return [];
    const cursor = new Cursor(field);
    return Array.from({ length: cursor.byte() }, () => readOne(cursor));
  }
}

export function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

const shortText = (text: string) =>
  Buffer.concat([Buffer.of(Buffer.byteLength(text)), Buffer.from(text)]);

export function encodeRoles(roles: string[]): Buffer {
  return Buffer.concat([Buffer.of(roles.length), ...roles.map(shortText)]);
}

export function encodePrivileges(privileges: Privilege[]): Buffer {
  const parts = privileges.flatMap(({ code, namespace, set }) => [
    Buffer.of(code),
    ...(code < FIRST_SCOPED_CODE ? [] : [shortText(namespace), shortText(set)]),
  ]);
  return Buffer.concat([Buffer.of(privileges.length), ...parts]);
}

export function encodeReply(result: number, fields: Fields = []): Buffer {
  const header = Buffer.alloc(HEADER_BYTES);
  header[1] = result;
  header[3] = fields.length;
  const parts = fields.flatMap(([id, value]) => [
    uint32(Buffer.byteLength(value) + 1),
    Buffer.of(id),
    Buffer.from(value),
  ]);
  return Buffer.concat([header, ...parts]);
}
