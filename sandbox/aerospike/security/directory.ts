import { BlockList, isIPv4, isIPv6 } from 'node:net';
import { Refusal, RESULT, type Privilege } from './messages';

/** Clients send a password as its bcrypt hash under a fixed salt. This is the hash of `admin`. */
const FACTORY_CREDENTIAL = '$2a$10$7EqJtq98hPqEX7fNZaFWoO1mVO/4MLpGzsqojz6E9Gef6iXDjXdDa';

/** Each is also a predefined role that has only that privilege. */
const PRIVILEGE_CODES = new Map([
  ['user-admin', 0],
  ['sys-admin', 1],
  ['data-admin', 2],
  ['udf-admin', 3],
  ['sindex-admin', 4],
  ['read', 10],
  ['read-write', 11],
  ['read-write-udf', 12],
  ['write', 13],
  ['truncate', 14],
]);

export interface User {
  credential: string;
  roles: string[];
}

export interface Role {
  privileges: Privilege[];
  whitelist: string[];
}

function toBlockList(entries: string[]): BlockList {
  const list = new BlockList();
  for (const entry of entries) {
    const [address = '', prefix] = entry.split('/');
    const bits = isIPv6(address) ? 128 : 32;
    const isValid = (isIPv4(address) || bits === 128) && /^\d+$/.test(prefix ?? '0');
    if (!isValid || Number(prefix ?? 0) > bits) throw new Refusal(RESULT.invalidWhitelist);
    list.addSubnet(address, Number(prefix ?? bits), bits === 32 ? 'ipv4' : 'ipv6');
  }
  return list;
}

/** A cluster's users and roles, which all of its nodes share. */
export class Directory {
  readonly users = new Map<string, User>([
    ['admin', { credential: FACTORY_CREDENTIAL, roles: ['user-admin'] }],
  ]);
  readonly roles = new Map<string, Role>(
    [...PRIVILEGE_CODES].map(([name, code]) => [
      name,
      { privileges: [{ code, namespace: '', set: '' }], whitelist: [] },
    ]),
  );
  /** User names, by session token. */
  readonly sessions = new Map<string, string>();

  user(name: string): User {
    const user = this.users.get(name);
    if (!user) throw new Refusal(RESULT.invalidUser);
    return user;
  }

  role(name: string): Role {
    const role = this.roles.get(name);
    if (!role) throw new Refusal(RESULT.invalidRole);
    return role;
  }

  customRole(name: string): Role {
    if (PRIVILEGE_CODES.has(name)) throw new Refusal(RESULT.invalidRole);
    return this.role(name);
  }

  createUser(name: string, credential: string, roles: string[]): void {
    if (!name) throw new Refusal(RESULT.invalidUser);
    if (this.users.has(name)) throw new Refusal(RESULT.userExists);
    for (const role of roles) this.role(role);
    this.users.set(name, { credential, roles: [...new Set(roles)] });
  }

  createRole(name: string, privileges: Privilege[], whitelist: string[]): void {
    if (!name) throw new Refusal(RESULT.invalidRole);
    if (this.roles.has(name)) throw new Refusal(RESULT.roleExists);
    const role: Role = { privileges: [], whitelist: [] };
    grant(role, privileges);
    setWhitelist(role, whitelist);
    this.roles.set(name, role);
  }

  dropRole(name: string): void {
    this.customRole(name);
    this.roles.delete(name);
    for (const user of this.users.values()) user.roles = user.roles.filter((role) => role !== name);
  }

  mayAdminister(user: User): boolean {
    const privileges = user.roles.flatMap((name) => this.role(name).privileges);
    return privileges.some(({ code }) => code === PRIVILEGE_CODES.get('user-admin'));
  }

  mayConnectFrom(user: User, address: string): boolean {
    const whitelist = user.roles.flatMap((name) => this.role(name).whitelist);
    return !whitelist.length || toBlockList(whitelist).check(address);
  }
}

export function revoke(role: Role, privileges: Privilege[]): void {
  const revoked = privileges.map((privilege) => JSON.stringify(privilege));
  role.privileges = role.privileges.filter((kept) => !revoked.includes(JSON.stringify(kept)));
}

export function grant(role: Role, privileges: Privilege[]): void {
  const known = [...PRIVILEGE_CODES.values()];
  if (privileges.some(({ code, namespace, set }) => !known.includes(code) || (set && !namespace))) {
    throw new Refusal(RESULT.invalidPrivilege);
  }
  revoke(role, privileges);
  role.privileges.push(...privileges);
}

export function setWhitelist(role: Role, whitelist: string[]): void {
  toBlockList(whitelist);
  role.whitelist = whitelist;
}
