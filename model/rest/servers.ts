import { z } from 'zod';
import { timeSchema } from './shapes';

const silentSchema = z
  .array(z.object({ pod: z.string(), message: z.string() }))
  .describe('Pods whose servers did not answer, and so are not counted.');

const latencySchema = z
  .object({ over1ms: z.number(), over8ms: z.number(), over64ms: z.number() })
  .describe('The percentage of requests that took longer.');

const namespaceSampleSchema = z.object({
  readsPerSecond: z.number().nullable().describe('Null until there are two samples.'),
  writesPerSecond: z.number().nullable(),
  readLatency: latencySchema.nullable().describe('Null without traffic.'),
  writeLatency: latencySchema.nullable(),
  records: z.number().describe('Master records.'),
  usedBytes: z.number(),
  totalBytes: z.number(),
  remainingPartitions: z.number(),
  stopWrites: z.boolean(),
});

const sampleSchema = z.object({
  time: timeSchema,
  servers: z.int().describe('How many answered.'),
  clientConnections: z.number(),
  namespaces: z.record(z.string(), namespaceSampleSchema),
});

export const metricsSchema = z.object({
  intervalSeconds: z.number().describe('Ask this often. Samples are taken only when asked for.'),
  samples: z.array(sampleSchema).describe('The last 15 minutes, oldest first.'),
  silent: silentSchema,
});

const exposureSchema = z
  .array(z.object({ name: z.string(), partitions: z.int() }))
  .describe('For each, the partitions that have every copy there; most first.');

export const topologySchema = z.object({
  zones: z.array(
    z.object({
      name: z.string().describe('Empty for Kubernetes nodes without a zone.'),
      hosts: z.array(
        z.object({
          name: z.string(),
          pods: z.array(
            z.object({
              name: z.string(),
              rack: z.int(),
              ready: z.boolean(),
              nodeID: z.string().optional(),
              masterPartitions: z.int().describe('Summed over the Aerospike namespaces.'),
              replicaPartitions: z.int(),
            }),
          ),
        }),
      ),
    }),
  ),
  unscheduled: z.array(z.string()).describe('Pods on no Kubernetes node.'),
  namespaces: z.array(
    z.object({
      name: z.string(),
      partitions: z.int(),
      copies: z.int(),
      unowned: z.int().describe('Partitions that no answering server claims.'),
      byZone: exposureSchema,
      byHost: exposureSchema,
    }),
  ),
  silent: silentSchema,
});

export type Latency = z.infer<typeof latencySchema>;
export type NamespaceSample = z.infer<typeof namespaceSampleSchema>;
export type Sample = z.infer<typeof sampleSchema>;
export type Metrics = z.infer<typeof metricsSchema>;
export type Topology = z.infer<typeof topologySchema>;
