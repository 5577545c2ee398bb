import { expect, test } from 'vitest';
import { podOf } from './resolved';

function exporterEnv(monitoring, spec = {}) {
  const { containers } = podOf({ ...spec, monitoring: { enabled: true, ...monitoring } }).spec;
  return containers.find(({ name }) => name === 'aerospike-prometheus-exporter').env;
}

test('a metric label stays text for the kubelet and in TOML', () => {
  const metricLabels = { team: 'a"}\n[Agent]\\', cost: '$(GANTRY_PASSWORD)' };
  expect(exporterEnv({ metricLabels })).toContainEqual({
    name: 'METRIC_LABELS',
    value: String.raw`cost="$$(GANTRY_PASSWORD)",team="a\"}\n[Agent]\\"`,
  });
});

test("a user's variable replaces Gantry's, since Kubernetes refuses to apply one twice", () => {
  const env = [{ name: 'AS_HOST', value: 'localhost' }];
  expect(exporterEnv({ env }).filter(({ name }) => name === 'AS_HOST')).toEqual(env);
});

test('the exporter gets a login only from a server with security, and by reference', () => {
  const users = [{ name: 'boss', secretName: 'boss-login', roles: ['sys-admin', 'user-admin'] }];
  const spec = { aerospikeAccessControl: { users } };

  expect(JSON.stringify(exporterEnv({}, spec))).not.toContain('AS_AUTH');
  expect(exporterEnv({}, { ...spec, image: 'aerospike:ee-8.1.1.1' }).slice(-4)).toEqual([
    { name: 'GANTRY_USER', value: 'boss' },
    {
      name: 'GANTRY_PASSWORD',
      valueFrom: { secretKeyRef: { name: 'boss-login', key: 'password', optional: true } },
    },
    { name: 'AS_AUTH_USER', value: 'env:GANTRY_USER' },
    { name: 'AS_AUTH_PASSWORD', value: 'env:GANTRY_PASSWORD' },
  ]);
});
