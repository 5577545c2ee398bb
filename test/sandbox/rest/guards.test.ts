import { describe } from 'vitest';
import { memoryCluster } from '../../support/fixtures';
import { rawRequest, test } from './rest-client';

describe.concurrent('with --auth none', () => {
  test.for(['/', '/api/v1/clusters', '/logo.svg'])(
    '%s answers only to a loopback Host',
    async (path, { gantryUrl, expect }) => {
      const statusAs = async (host) =>
        (await rawRequest(gantryUrl + path, { headers: { host } })).status;
      for (const host of ['localhost:9', '127.0.0.1', '[::1]:8080'])
        expect(await statusAs(host)).toBe(200);
      for (const host of ['gantry.example', 'localhost.example', '127.0.0.1.example:8080']) {
        expect(await statusAs(host)).toBe(403);
      }
    },
  );

  test("another origin's page cannot write", async ({ api, at, space, gantryUrl, expect }) => {
    const manifest = memoryCluster({ paused: true });
    const foreign = [
      { origin: 'https://elsewhere.example' },
      { origin: 'http://localhost:1' },
      { origin: 'null' },
      { 'sec-fetch-site': 'same-site' },
    ];
    for (const headers of foreign) {
      expect((await api.post(at.clusters, manifest, headers)).problem).toBe('foreign-origin');
    }
    expect(await space.cluster().get()).toBeUndefined();
    expect((await api.post(at.clusters, manifest, { origin: gantryUrl })).status).toBe(201);
  });

  test("every script of a page has that response's own nonce", async ({ gantryUrl, expect }) => {
    const nonces = new Set();
    for (const path of ['/', '/', '/sign-in', '/no-such-page']) {
      const response = await fetch(gantryUrl + path, { headers: { 'x-nonce': 'chosen' } });
      const policy = response.headers.get('content-security-policy');
      const [, nonce] = /script-src 'nonce-([^']+)' 'strict-dynamic';/.exec(policy);
      const scripts = (await response.text()).match(/<script[^>]*>/g);
      expect(scripts.filter((tag) => !tag.includes(`nonce="${nonce}"`))).toEqual([]);
      nonces.add(nonce);
    }
    expect(nonces.size).toBe(4);
  });
});
