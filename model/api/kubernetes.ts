import type {
  V1Affinity,
  V1Container,
  V1EnvVar,
  V1LabelSelector,
  V1NetworkPolicyPeer,
  V1NodeAffinity,
  V1PodSecurityContext,
  V1ResourceRequirements,
  V1SecurityContext,
  V1Toleration,
  V1TopologySpreadConstraint,
} from '@kubernetes/client-node';
import { z } from 'zod';

/**
 * A type that Kubernetes defines. Its known fields are checked, and any other is kept, so that a
 * newer Kubernetes needs no newer Gantry. The cast gives it the complete upstream TypeScript type.
 */
export function embedded<T>(name: string, shape: z.ZodRawShape, required: z.ZodRawShape = {}) {
  const optional = z.object(shape).partial().shape;
  const schema = z.looseObject({ ...required, ...optional }).meta({ title: `Kubernetes ${name}` });
  return schema as unknown as z.ZodType<T, T>;
}

const text = z.string();
const texts = z.array(text);
const flag = z.boolean();
const integer = z.int();
const open = z.looseObject({});

export const stringMap = z.record(z.string(), z.string());
export const intOrString = z.union([z.int(), z.string()]);
export const port = z.int().min(1).max(65535);
export const quantity = z.union([z.number(), z.string()]);

const requirement = embedded(
  'SelectorRequirement',
  { values: texts },
  { key: text, operator: z.enum(['In', 'NotIn', 'Exists', 'DoesNotExist', 'Gt', 'Lt']) },
);

export const labelSelectorSchema = embedded<V1LabelSelector>('LabelSelector', {
  matchLabels: stringMap,
  matchExpressions: z.array(requirement),
});

const weight = z.int().min(1).max(100);
const nodeSelectorTerm = embedded('NodeSelectorTerm', {
  matchExpressions: z.array(requirement),
  matchFields: z.array(requirement),
});

export const nodeAffinitySchema = embedded<V1NodeAffinity>('NodeAffinity', {
  requiredDuringSchedulingIgnoredDuringExecution: embedded(
    'NodeSelector',
    {},
    { nodeSelectorTerms: z.array(nodeSelectorTerm).min(1) },
  ),
  preferredDuringSchedulingIgnoredDuringExecution: z.array(
    embedded('PreferredSchedulingTerm', {}, { weight, preference: nodeSelectorTerm }),
  ),
});

const podAffinityTerm = embedded(
  'PodAffinityTerm',
  {
    labelSelector: labelSelectorSchema,
    namespaceSelector: labelSelectorSchema,
    namespaces: texts,
    matchLabelKeys: texts,
    mismatchLabelKeys: texts,
  },
  { topologyKey: text },
);

const podAffinity = embedded('PodAffinity', {
  requiredDuringSchedulingIgnoredDuringExecution: z.array(podAffinityTerm),
  preferredDuringSchedulingIgnoredDuringExecution: z.array(
    embedded('WeightedPodAffinityTerm', {}, { weight, podAffinityTerm }),
  ),
});

export const affinitySchema = embedded<V1Affinity>('Affinity', {
  nodeAffinity: nodeAffinitySchema,
  podAffinity,
  podAntiAffinity: podAffinity,
});

export const tolerationSchema = embedded<V1Toleration>('Toleration', {
  key: text,
  operator: text,
  value: text,
  effect: z.enum(['', 'NoSchedule', 'PreferNoSchedule', 'NoExecute']),
  tolerationSeconds: integer,
});

export const topologySpreadSchema = embedded<V1TopologySpreadConstraint>(
  'TopologySpreadConstraint',
  {
    labelSelector: labelSelectorSchema,
    matchLabelKeys: texts,
    minDomains: integer,
    nodeAffinityPolicy: text,
    nodeTaintsPolicy: text,
  },
  {
    maxSkew: z.int().min(1),
    topologyKey: text,
    whenUnsatisfiable: z.enum(['DoNotSchedule', 'ScheduleAnyway']),
  },
);

export const resourcesSchema = embedded<V1ResourceRequirements>('ResourceRequirements', {
  requests: z.record(z.string(), quantity),
  limits: z.record(z.string(), quantity),
  claims: z.array(open),
});

const identity = {
  runAsUser: integer,
  runAsGroup: integer,
  runAsNonRoot: flag,
  seLinuxOptions: open,
  seccompProfile: open,
  appArmorProfile: open,
  windowsOptions: open,
};

export const securityContextSchema = embedded<V1SecurityContext>('SecurityContext', {
  ...identity,
  allowPrivilegeEscalation: flag,
  capabilities: embedded('Capabilities', { add: texts, drop: texts }),
  privileged: flag,
  procMount: text,
  readOnlyRootFilesystem: flag,
});

export const podSecurityContextSchema = embedded<V1PodSecurityContext>('PodSecurityContext', {
  ...identity,
  fsGroup: integer,
  fsGroupChangePolicy: text,
  seLinuxChangePolicy: text,
  supplementalGroups: z.array(integer),
  supplementalGroupsPolicy: text,
  sysctls: z.array(open),
});

export const envVarSchema = embedded<V1EnvVar>(
  'EnvVar',
  { value: text, valueFrom: open },
  { name: text.min(1) },
);

const containerPort = embedded(
  'ContainerPort',
  { name: text, protocol: z.enum(['TCP', 'UDP', 'SCTP']), hostPort: port, hostIP: text },
  { containerPort: port },
);

const volumeMount = embedded(
  'VolumeMount',
  {
    readOnly: flag,
    recursiveReadOnly: text,
    subPath: text,
    subPathExpr: text,
    mountPropagation: text,
  },
  { name: text, mountPath: text },
);

export const containerSchema = embedded<V1Container>(
  'Container',
  {
    command: texts,
    args: texts,
    workingDir: text,
    env: z.array(envVarSchema),
    envFrom: z.array(open),
    ports: z.array(containerPort),
    resources: resourcesSchema,
    resizePolicy: z.array(open),
    restartPolicy: text,
    restartPolicyRules: z.array(open),
    volumeMounts: z.array(volumeMount),
    volumeDevices: z.array(embedded('VolumeDevice', {}, { name: text, devicePath: text })),
    livenessProbe: open,
    readinessProbe: open,
    startupProbe: open,
    lifecycle: open,
    terminationMessagePath: text,
    terminationMessagePolicy: text,
    imagePullPolicy: z.enum(['Always', 'IfNotPresent', 'Never']),
    securityContext: securityContextSchema,
    stdin: flag,
    stdinOnce: flag,
    tty: flag,
  },
  { name: text, image: text.min(1) },
);

export const networkPeerSchema = embedded<V1NetworkPolicyPeer>('NetworkPolicyPeer', {
  podSelector: labelSelectorSchema,
  namespaceSelector: labelSelectorSchema,
  ipBlock: embedded('IPBlock', { except: texts }, { cidr: text }),
});

export const objectMetaSchema = z.looseObject({
  name: text.describe("The object's name."),
  namespace: text.optional().describe('Its Kubernetes namespace.'),
  labels: stringMap.optional().describe('Its labels.'),
  annotations: stringMap.optional().describe('Its annotations.'),
  uid: text.optional(),
  resourceVersion: text.optional(),
  generation: integer.optional(),
  creationTimestamp: text.optional(),
  deletionTimestamp: text.optional(),
  finalizers: texts.optional(),
});

export const extraMetadataSchema = z
  .strictObject({
    labels: stringMap.describe('Labels to add.'),
    annotations: stringMap.describe('Annotations to add.'),
  })
  .partial();

export type ObjectMeta = z.infer<typeof objectMetaSchema>;
export type ExtraMetadata = z.infer<typeof extraMetadataSchema>;

/** A cluster or a template. */
export interface Manifest {
  apiVersion: string;
  kind: string;
  metadata: ObjectMeta;
  spec: object;
}
