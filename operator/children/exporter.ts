import type { V1Container, V1EnvVar } from '@/clients/kubernetes';
import { containers } from '@/model/names';
import { PASSWORD_KEY } from '@/model/resolve/access';
import { exporterLogin, podDefaults } from '@/model/resolve/pod-settings';
import type { ResolvedCluster, ResolvedRack } from '@/model/resolve/types';

export const METRICS_PORT_NAME = 'metrics';

/** Undefined while monitoring is off. */
export function exporterPort({ spec }: ResolvedCluster): number | undefined {
  return spec.monitoring?.enabled ? (spec.monitoring.port ?? podDefaults.exporterPort) : undefined;
}

/** The kubelet expands `$(NAME)` in a value, and turns `$$` back into `$`. */
const literal = (text: string) => text.replaceAll('$', () => '$$');

/** JSON's escapes are all valid in TOML, which also forbids a bare DEL. */
const tomlString = (text: string) => JSON.stringify(text).replaceAll('\u007f', '\\u007f');

/** The image pastes this between the braces of a TOML inline table. */
function metricLabelsEnv(metricLabels: Record<string, string> = {}): V1EnvVar[] {
  const pairs = Object.entries(metricLabels)
    .map(([key, value]) => `${/^\w+$/.test(key) ? key : tomlString(key)}=${tomlString(value)}`)
    .sort();
  return pairs.length > 0 ? [{ name: 'METRIC_LABELS', value: literal(pairs.join(',')) }] : [];
}

/** `env:` makes the exporter read a variable, which keeps the text itself out of its TOML file. */
function loginEnv(cluster: ResolvedCluster, rack: ResolvedRack): V1EnvVar[] {
  const login = exporterLogin(cluster, rack);
  if (!login) return [];
  // Optional, so that a missing Secret cannot keep a database pod from starting.
  const secretKeyRef = { name: login.secretName, key: PASSWORD_KEY, optional: true };
  return [
    { name: 'GANTRY_USER', value: literal(login.name) },
    { name: 'GANTRY_PASSWORD', valueFrom: { secretKeyRef } },
    { name: 'AS_AUTH_USER', value: 'env:GANTRY_USER' },
    { name: 'AS_AUTH_PASSWORD', value: 'env:GANTRY_PASSWORD' },
  ];
}

export function exporterContainers(cluster: ResolvedCluster, rack: ResolvedRack): V1Container[] {
  const { monitoring } = cluster.spec;
  const port = exporterPort(cluster);
  if (!monitoring || port === undefined) return [];
  const userEnv = monitoring.env ?? [];
  const ownEnv = [
    { name: 'AS_HOST', value: '127.0.0.1' },
    { name: 'AS_PORT', value: String(cluster.ports.service) },
    { name: 'AGENT_BIND_PORT', value: String(port) },
    ...metricLabelsEnv(monitoring.metricLabels),
    ...loginEnv(cluster, rack),
  ].filter((own) => !userEnv.some(({ name }) => name === own.name));
  return [
    {
      name: containers.exporter,
      image: monitoring.exporterImage ?? podDefaults.exporterImage,
      env: [...ownEnv, ...userEnv],
      ports: [{ name: METRICS_PORT_NAME, containerPort: port, protocol: 'TCP' }],
      resources: monitoring.resources,
      securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } },
    },
  ];
}
