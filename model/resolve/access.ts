import type { ClusterSpec } from '../api/cluster';

type AccessControl = NonNullable<ClusterSpec['aerospikeAccessControl']>;
export type UserSpec = NonNullable<AccessControl['users']>[number];

/** The user that a new server with security starts with. */
export const FACTORY_USER = 'admin';

/** The key of the password in a user's Secret. */
export const PASSWORD_KEY = 'password';

/** The user that Gantry and the exporter log in as: `admin` if it qualifies, else the first. */
export function managingUser(spec: ClusterSpec): UserSpec | undefined {
  const able = (spec.aerospikeAccessControl?.users ?? []).filter(
    ({ roles }) => roles.includes('user-admin') && roles.includes('sys-admin'),
  );
  return able.find(({ name }) => name === FACTORY_USER) ?? able[0];
}
