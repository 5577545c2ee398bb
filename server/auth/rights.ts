import { GROUP } from '@/model/names';
import type { Action } from '@/model/rest/session';

type Verb = 'get' | 'list' | 'watch' | 'create' | 'update' | 'patch' | 'delete';

/** What Kubernetes RBAC is asked about. */
export interface Right {
  verb: Verb;
  group: string;
  resource: string;
  subresource?: string;
}

export interface Scope {
  /** Absent means every Kubernetes namespace. */
  namespace?: string;
  name?: string;
}

export function onClusters(verb: Verb): Right {
  return { verb, group: GROUP, resource: 'aerospikeclusters' };
}

export function onTemplates(verb: Verb): Right {
  return { verb, group: GROUP, resource: 'aerospikeclustertemplates' };
}

export const READ_LOGS: Right = { verb: 'get', group: '', resource: 'pods', subresource: 'log' };

export const rightsOfAction: Record<Action, Right[]> = {
  readClusters: [onClusters('get')],
  createCluster: [onClusters('create')],
  editCluster: [onClusters('patch'), onClusters('update')],
  deleteCluster: [onClusters('delete')],
  readLogs: [READ_LOGS],
  readTemplates: [onTemplates('get')],
  createTemplate: [onTemplates('create')],
  editTemplate: [onTemplates('update')],
  deleteTemplate: [onTemplates('delete')],
};

export function isWrite({ verb }: Right): boolean {
  return verb !== 'get' && verb !== 'list' && verb !== 'watch';
}

export function describeRight({ verb, resource, subresource }: Right): string {
  return `${verb} ${resource}${subresource ? `/${subresource}` : ''}`;
}

export function describeDenial(user: string, right: Right, { namespace }: Scope): string {
  const where = namespace ? `the Kubernetes namespace ${namespace}` : 'all Kubernetes namespaces';
  return `${user} may not ${describeRight(right)} in ${where}.`;
}
