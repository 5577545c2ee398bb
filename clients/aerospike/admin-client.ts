import { hash } from 'bcryptjs';
import {
  commands,
  decodeNames,
  decodePrivileges,
  decodeRecords,
  encodeNames,
  encodePrivileges,
  encodeRequest,
  fieldIds,
  MalformedAdminReply,
  type Field,
  type Privilege,
} from './admin-codec';
import { AdminRefusal, results } from './admin-error';
import { SilenceError, type ServerConnection } from './connection';

/** Every Aerospike client hashes with this salt. The server sees only the hash. */
const PROTOCOL_SALT = '$2a$10$7EqJtq98hPqEX7fNZaFWoO';

export interface Login {
  user: string;
  /** From `hashPassword`. It opens the database just as the password does. */
  credential: string;
}

export interface ServerUser {
  name: string;
  roles: string[];
}

export interface ServerRole {
  name: string;
  privileges: Privilege[];
  whitelist: string[];
}

export function hashPassword(password: string): Promise<string> {
  return hash(password, PROTOCOL_SALT);
}

const NONE = Buffer.of(0);
const text = (id: number, value: string): Field => [id, Buffer.from(value)];
const roleList = (roles: string[]): Field => [fieldIds.roles, encodeNames(roles)];
const privilegeList = (list: Privilege[]): Field => [fieldIds.privileges, encodePrivileges(list)];
const whitelistOf = (addresses: string[]): Field[] =>
  addresses.length > 0 ? [text(fieldIds.whitelist, addresses.join(','))] : [];

/** Users and roles, over one connection to one server. The servers share them among themselves. */
export class AdminClient {
  constructor(
    private readonly connection: ServerConnection,
    private readonly timeoutMs: number,
    /** Runs just before each change is sent, and stops it by throwing. */
    private readonly beforeChange?: () => void,
  ) {}

  /**
   * Tries each login in turn, and returns the one that the connection now acts as. `open` means
   * that the server asks for none.
   */
  async logIn(logins: AsyncIterable<Login> | Login[]): Promise<Login | 'open'> {
    let refusal: AdminRefusal | undefined;
    for await (const login of logins) {
      const fields = [text(fieldIds.user, login.user), text(fieldIds.credential, login.credential)];
      const result = await this.send(commands.login, fields);
      if (result === results.ok) return login;
      if (result === results.notSupported || result === results.notEnabled) return 'open';
      refusal ??= new AdminRefusal(`log in ${login.user}`, result);
    }
    throw refusal ?? new Error('there is no user to log in as');
  }

  async users(): Promise<ServerUser[]> {
    const records = await this.query('list the users', commands.queryUsers, fieldIds.user);
    return records.map(({ name, fields }) => ({
      name,
      roles: decodeNames(fields.get(fieldIds.roles) ?? NONE),
    }));
  }

  async roles(): Promise<ServerRole[]> {
    const records = await this.query('list the roles', commands.queryRoles, fieldIds.role);
    return records.map(({ name, fields }) => ({
      name,
      privileges: decodePrivileges(fields.get(fieldIds.privileges) ?? NONE),
      whitelist: (fields.get(fieldIds.whitelist)?.toString() ?? '').split(',').filter(Boolean),
    }));
  }

  createUser({ user, credential }: Login, roles: string[]): Promise<void> {
    const fields = [text(fieldIds.password, credential), roleList(roles)];
    return this.onUser('create', commands.createUser, user, fields);
  }

  setPassword({ user, credential }: Login): Promise<void> {
    const fields = [text(fieldIds.password, credential)];
    return this.onUser('set the password of', commands.setPassword, user, fields);
  }

  grantRoles(user: string, roles: string[]): Promise<void> {
    return this.onUser('grant roles to', commands.grantRoles, user, [roleList(roles)]);
  }

  revokeRoles(user: string, roles: string[]): Promise<void> {
    return this.onUser('revoke roles from', commands.revokeRoles, user, [roleList(roles)]);
  }

  dropUser(user: string): Promise<void> {
    return this.onUser('drop', commands.dropUser, user, []);
  }

  createRole({ name, privileges, whitelist }: ServerRole): Promise<void> {
    const granted = privileges.length > 0 ? [privilegeList(privileges)] : [];
    return this.onRole('create', commands.createRole, name, [
      ...granted,
      ...whitelistOf(whitelist),
    ]);
  }

  grantPrivileges(role: string, privileges: Privilege[]): Promise<void> {
    const fields = [privilegeList(privileges)];
    return this.onRole('grant privileges to', commands.grantPrivileges, role, fields);
  }

  revokePrivileges(role: string, privileges: Privilege[]): Promise<void> {
    const fields = [privilegeList(privileges)];
    return this.onRole('revoke privileges from', commands.revokePrivileges, role, fields);
  }

  setWhitelist(role: string, whitelist: string[]): Promise<void> {
    return this.onRole('set the whitelist of', commands.setWhitelist, role, whitelistOf(whitelist));
  }

  dropRole(role: string): Promise<void> {
    return this.onRole('drop', commands.dropRole, role, []);
  }

  private async onUser(verb: string, command: number, user: string, fields: Field[]) {
    this.beforeChange?.();
    const result = await this.send(command, [text(fieldIds.user, user), ...fields]);
    if (result !== results.ok) throw new AdminRefusal(`${verb} the user ${user}`, result);
  }

  private async onRole(verb: string, command: number, role: string, fields: Field[]) {
    this.beforeChange?.();
    const result = await this.send(command, [text(fieldIds.role, role), ...fields]);
    if (result !== results.ok) throw new AdminRefusal(`${verb} the role ${role}`, result);
  }

  private async exchange(command: number, fields: Field[]) {
    const request = encodeRequest(command, fields);
    return decodeRecords(await this.connection.exchange('admin', request, this.timeoutMs));
  }

  private async send(command: number, fields: Field[]): Promise<number> {
    const [record] = await this.exchange(command, fields);
    if (!record) throw new MalformedAdminReply();
    return record.result;
  }

  /** A list comes in any number of frames, and ends with a record whose result is not `ok`. */
  private async query(action: string, command: number, nameField: number) {
    const deadline = Date.now() + this.timeoutMs;
    const records = await this.exchange(command, []);
    let end;
    while (!(end = records.find(({ result }) => result !== results.ok))) {
      if (Date.now() > deadline) throw new SilenceError(this.timeoutMs);
      records.push(...decodeRecords(await this.connection.receive('admin', this.timeoutMs)));
    }
    if (end.result !== results.endOfQuery) throw new AdminRefusal(action, end.result);
    return records.flatMap(({ fields }) => {
      const name = fields.get(nameField)?.toString();
      return name ? [{ name, fields }] : [];
    });
  }
}
