import { connect } from 'node:net';
import { describe } from 'vitest';
import { ENTERPRISE_IMAGE, test } from '../../support/fixtures';
import { loadOfficialClient } from '../../support/official-client';
import { askAt, exchange } from '../../support/wire';
import { bareConfig, createBareCluster } from './bare-cluster';

const Aerospike = await loadOfficialClient();
const { Privilege } = Aerospike.admin;
const { privilegeCode } = Aerospike;
Aerospike.setDefaultLogging({ level: Aerospike.log.OFF });

async function addressOf(space, options = {}) {
  const db = await createBareCluster(space, options);
  await db.settled();
  return (await db.podUntil('db-0', 'has an address', (pod) => pod.status.podIP)).status.podIP;
}

const secured = { image: ENTERPRISE_IMAGE, config: `${bareConfig()}security {\n}\n` };

async function asClient(addr, credentials, action) {
  const patient = { timeout: 60_000 };
  const client = await Aerospike.connect({
    hosts: [{ addr, port: 3000 }],
    connTimeoutMs: 60_000,
    loginTimeoutMs: 60_000,
    policies: { admin: patient, info: patient },

    ...credentials,
  });
  try {
    return await action(client);
  } finally {
    client.close(false);
  }
}

describe.concurrent('Aerospike’s own client', () => {
  test('finds every simulated node from one seed', async ({ space, expect }) => {
    const nodes = await asClient(await addressOf(space), {}, (client) => client.getNodes());
    expect(nodes.map(({ name }) => name).sort()).toEqual(['A0', 'A1', 'A2']);
  });

  test('is told that Community Edition has no security', async ({ space, expect }) => {
    const address = await addressOf(space, { size: 1 });
    await expect(asClient(address, {}, (client) => client.queryUsers())).rejects.toMatchObject({
      code: 51,
    });

    const queryUsers = Buffer.from('00000900'.padEnd(32, '0'), 'hex');
    const reply = await exchange(connect(3000, address), 2, queryUsers);
    expect(reply.toString('hex')).toBe('00330000'.padEnd(32, '0'));
  });

  test('manages users and roles on an Enterprise image', async ({ space, expect }) => {
    const address = await addressOf(space, secured);
    const inTest = new Privilege(privilegeCode.READ_WRITE, { namespace: 'test', set: 'orders' });

    await asClient(address, { user: 'admin', password: 'admin' }, async (client) => {
      await client.createRole('app', [inTest], null, ['127.0.0.0/8']);
      await client.grantPrivileges('app', [new Privilege(privilegeCode.SYS_ADMIN)]);
      await client.createUser('ann', 'first', ['read']);
      await client.grantRoles('ann', ['app']);
      await client.revokeRoles('ann', ['read']);
      await client.setPassword('ann', 'second');
      await client.createUser('bob', 'secret', []);
      await client.dropUser('bob');

      expect(await client.queryUsers()).toMatchObject([
        { name: 'admin', roles: ['user-admin'] },
        { name: 'ann', roles: ['app'] },
      ]);
      expect(await client.queryRole('app')).toMatchObject({
        whitelist: ['127.0.0.0/8'],
        privileges: [
          { code: privilegeCode.READ_WRITE, namespace: 'test', set: 'orders' },
          { code: privilegeCode.SYS_ADMIN },
        ],
      });
      await expect(client.createUser('ann', 'again', [])).rejects.toMatchObject({ code: 61 });
    });

    const asAnn = (password) =>
      asClient(address, { user: 'ann', password }, (client) => client.queryUsers());
    await expect(asAnn('first')).rejects.toMatchObject({ code: 65 });
    await expect(asAnn('second')).rejects.toMatchObject({ code: 81 });
    await asClient(address, { user: 'admin', password: 'admin' }, (client) =>
      client.setWhitelist('app', ['10.0.0.0/8']),
    );
    await expect(asAnn('second')).rejects.toMatchObject({ code: 82 });
    expect(await askAt(address, 3000, 'node')).toBe('ERROR:80:not authenticated');
  });
});
