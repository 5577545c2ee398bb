/** The addresses of the REST API, for its clients. Free of zod, so that any page can import it. */

export const API_ROOT = '/api/v1';
export const SIGN_IN_PAGE = '/sign-in';
export const MAX_BODY_BYTES = 1024 * 1024;

/** The event stream sends `health` at least this often, so a longer silence means a dead line. */
export const HEARTBEAT_SECONDS = 10;

export interface ObjectRef {
  namespace: string;
  name: string;
}

const segment = encodeURIComponent;
const inNamespace = (namespace: string) => `${API_ROOT}/namespaces/${segment(namespace)}`;
const cluster = ({ namespace, name }: ObjectRef) =>
  `${inNamespace(namespace)}/clusters/${segment(name)}`;
const template = ({ namespace, name }: ObjectRef) =>
  `${inNamespace(namespace)}/templates/${segment(name)}`;

export const apiPaths = {
  session: `${API_ROOT}/session`,
  events: `${API_ROOT}/events`,
  plan: `${API_ROOT}/plan`,
  namespaces: `${API_ROOT}/namespaces`,
  rights: (namespace: string) => `${inNamespace(namespace)}/rights`,
  choices: (namespace: string) => `${inNamespace(namespace)}/choices`,

  allClusters: `${API_ROOT}/clusters`,
  clusters: (namespace: string) => `${inNamespace(namespace)}/clusters`,
  cluster,
  overview: (ref: ObjectRef) => `${cluster(ref)}/overview`,
  deletion: (ref: ObjectRef) => `${cluster(ref)}/deletion`,
  pods: (ref: ObjectRef) => `${cluster(ref)}/pods`,
  logs: (ref: ObjectRef, pod: string) => `${cluster(ref)}/pods/${segment(pod)}/logs`,
  replacePod: (ref: ObjectRef, pod: string) => `${cluster(ref)}/pods/${segment(pod)}/replace`,
  acknowledgeLoss: (ref: ObjectRef, id: string) =>
    `${cluster(ref)}/losses/${segment(id)}/acknowledge`,
  operations: (ref: ObjectRef) => `${cluster(ref)}/operations`,
  operation: (ref: ObjectRef, id: string) => `${cluster(ref)}/operations/${segment(id)}`,
  config: (ref: ObjectRef) => `${cluster(ref)}/config`,
  timeline: (ref: ObjectRef) => `${cluster(ref)}/events`,
  revisions: (ref: ObjectRef) => `${cluster(ref)}/revisions`,
  revision: (ref: ObjectRef, revision: number) => `${cluster(ref)}/revisions/${revision}`,
  metrics: (ref: ObjectRef) => `${cluster(ref)}/metrics`,
  topology: (ref: ObjectRef) => `${cluster(ref)}/topology`,
  resync: (ref: ObjectRef) => `${cluster(ref)}/resync`,

  allTemplates: `${API_ROOT}/templates`,
  templates: (namespace: string) => `${inNamespace(namespace)}/templates`,
  template,
} as const;
