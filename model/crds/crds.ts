import type { z } from 'zod';
import { CLUSTER_KIND, clusterSchema } from '../api/cluster';
import { TEMPLATE_KIND, templateSchema } from '../api/template';
import { mergeMaps, type JsonMap } from '../json';
import { FIELD_MANAGER, GROUP, labels, CRD_VERSION } from '../names';
import { structuralSchema } from './structural';

interface Resource {
  kind: string;
  shortName: string;
  schema: z.ZodObject;
  columns: JsonMap[];
  subresources?: JsonMap;
  /** Merged into the schema of `spec`. */
  invariants?: JsonMap;
}

const column = (name: string, jsonPath: string, type = 'string') => ({ name, type, jsonPath });
const wide = (name: string, jsonPath: string) => ({ ...column(name, jsonPath), priority: 1 });
const age = column('Age', '.metadata.creationTimestamp', 'date');
const rule = (cel: string, message: string) => ({
  'x-kubernetes-validations': [{ rule: cel, message }],
});

const cluster: Resource = {
  kind: CLUSTER_KIND,
  shortName: 'asc',
  schema: clusterSchema,
  columns: [
    column('Size', '.status.size', 'integer'),
    column('Health', '.status.health'),
    column('Phase', '.status.phase'),
    column('Migrating', '.status.migrationStatus.inProgress', 'boolean'),
    age,
    wide('Image', '.spec.image'),
    wide('Template', '.spec.templateRef.name'),
    wide('Reason', '.status.phaseReason'),
  ],
  subresources: {
    scale: {
      specReplicasPath: '.spec.size',
      statusReplicasPath: '.status.replicas',
      labelSelectorPath: '.status.selector',
    },
  },
  // These hold even without the webhook. Everything else is the validator's to judge.
  invariants: {
    ...rule(
      'has(self.templateRef) || has(self.overrides) || (has(self.size) && has(self.image))',
      'size and image are required unless a template gives them',
    ),
    properties: {
      size: rule('self <= 8', 'Community Edition allows at most 8 nodes in a cluster'),
      rackConfig: {
        properties: {
          racks: rule(
            'self.all(a, self.exists_one(b, a.id == b.id))',
            'a rack id is used twice; each rack needs its own',
          ),
        },
      },
    },
  },
};

const template: Resource = {
  kind: TEMPLATE_KIND,
  shortName: 'asct',
  schema: templateSchema,
  columns: [
    column('Size', '.spec.size', 'integer'),
    column('Image', '.spec.image'),
    column('Used by', '.status.usedBy'),
    age,
    wide('Description', '.spec.description'),
  ],
};

function objectSchema({ schema, invariants = {} }: Resource): JsonMap {
  return mergeMaps(structuralSchema(schema.pick({ spec: true, status: true })), {
    description: schema.description,
    properties: {
      apiVersion: { type: 'string' },
      kind: { type: 'string' },
      metadata: { type: 'object' },
      spec: invariants,
    },
  });
}

function definition(resource: Resource) {
  const { kind, shortName, columns, subresources } = resource;
  const singular = kind.toLowerCase();
  const plural = `${singular}s`;
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: {
      name: `${plural}.${GROUP}`,
      labels: { [labels.name]: FIELD_MANAGER, [labels.managedBy]: FIELD_MANAGER },
    },
    spec: {
      group: GROUP,
      scope: 'Namespaced',
      names: { kind, listKind: `${kind}List`, singular, plural, shortNames: [shortName] },
      versions: [
        {
          name: CRD_VERSION,
          served: true,
          storage: true,
          subresources: { status: {}, ...subresources },
          additionalPrinterColumns: columns,
          schema: { openAPIV3Schema: objectSchema(resource) },
        },
      ],
    },
  };
}

export function customResourceDefinitions() {
  return [cluster, template].map(definition);
}
