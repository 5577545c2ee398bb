import { useQuery } from '@tanstack/react-query';
import type { Action } from '@/model/rest/session';
import { queries } from './queries';

/** Why the user may not do this, for a button's `disabledReason`; nothing if they may. */
export function useDenial(
  action: Action,
  { namespace, name }: { namespace: string; name?: string },
): string | undefined {
  const rights = useQuery({ ...queries.rights(namespace, name), enabled: namespace !== '' });
  // While it is unknown the action stays on offer: the server has the last word anyway.
  const right = rights.data?.[action];
  return right?.allowed === false ? (right.reason ?? 'You lack the right to do this.') : undefined;
}

/** The same for creating, which needs the right in any one Kubernetes namespace. */
export function useCreateDenial(kind: 'cluster' | 'template'): string | undefined {
  const session = useQuery(queries.session).data;
  const namespaces = useQuery(queries.namespaces).data;
  const right = kind === 'cluster' ? 'canCreateCluster' : 'canCreateTemplate';
  if (session?.readOnly) return 'This Gantry is read-only.';
  if (!namespaces || namespaces.some((namespace) => namespace[right])) return undefined;
  return `You may not create a ${kind} in any Kubernetes namespace.`;
}
