/** The address of every page. */

import { SIGN_IN_PAGE, type ObjectRef } from '@/model/rest/paths';

export type ClusterTab = 'pods' | 'topology' | 'charts' | 'timeline' | 'connect';

const segment = encodeURIComponent;

function cluster({ namespace, name }: ObjectRef): string {
  return `/namespaces/${segment(namespace)}/clusters/${segment(name)}`;
}

function template({ namespace, name }: ObjectRef): string {
  return `/namespaces/${segment(namespace)}/templates/${segment(name)}`;
}

export const paths = {
  clusters: '/',
  clustersIn: (namespace: string) => `/?${new URLSearchParams({ namespace })}`,
  newCluster: '/clusters/new',
  cloneCluster: ({ namespace, name }: ObjectRef) =>
    `/clusters/new?${new URLSearchParams({ clone: `${namespace}/${name}` })}`,
  newClusterFrom: ({ namespace, name }: ObjectRef) =>
    `/clusters/new?${new URLSearchParams({ template: `${namespace}/${name}` })}`,
  cluster,
  clusterTab: (ref: ObjectRef, tab: ClusterTab) =>
    tab === 'pods' ? cluster(ref) : `${cluster(ref)}/${tab}`,
  pod: (ref: ObjectRef, pod: string) => `${cluster(ref)}/pods/${segment(pod)}`,
  editCluster: (ref: ObjectRef) => `${cluster(ref)}/edit`,
  templates: '/templates',
  newTemplate: '/templates/new',
  template,
  editTemplate: (ref: ObjectRef) => `${template(ref)}/edit`,
  signIn: SIGN_IN_PAGE,
} as const;
