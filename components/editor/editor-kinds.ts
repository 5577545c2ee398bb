import { paths } from '@/components/paths';
import { CLUSTER_KIND, clusterSchema } from '@/model/api/cluster';
import { TEMPLATE_KIND, templateSchema } from '@/model/api/template';

/** How clusters and templates differ, for the editor. */
export const editorKinds = {
  cluster: {
    manifestKind: CLUSTER_KIND,
    schema: clusterSchema,
    list: { href: paths.clusters, label: 'Clusters' },
    pageOf: paths.cluster,
    rights: { create: 'createCluster', edit: 'editCluster', inNamespace: 'canCreateCluster' },
  },
  template: {
    manifestKind: TEMPLATE_KIND,
    schema: templateSchema,
    list: { href: paths.templates, label: 'Templates' },
    pageOf: paths.template,
    rights: { create: 'createTemplate', edit: 'editTemplate', inNamespace: 'canCreateTemplate' },
  },
} as const;

export type EditorKind = keyof typeof editorKinds;
