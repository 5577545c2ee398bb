import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { request, send, warningsOf } from '@/components/api/request';
import type { PlanReport } from '@/model/plan/types';
import type { AcceptedChange } from '@/model/rest/actions';
import type { RestCall } from './commands';

/** What a change would do. A change that moves no pod has no `steps`. */
export type Preview = Partial<PlanReport>;

/** Asked again while the review is open, since the cluster moves on meanwhile. */
export function usePreview(change: unknown, ask: () => Promise<Preview>): UseQueryResult<Preview> {
  return useQuery({
    queryKey: ['review', change],
    queryFn: ask,
    gcTime: 0,
    // With no plan to show meanwhile, asking again would make the refusal blink.
    refetchInterval: ({ state }) => (state.error && !state.data ? false : 5000),
    placeholderData: keepPreviousData,
  });
}

/** For a call that answers with its plan: a restart, a pod's replacement or a resync. */
export function useDryRun({ path, query, ...call }: RestCall): UseQueryResult<Preview> {
  const dryRun = { ...call, query: { ...query, dryRun: true, acceptDataLoss: true } };
  return usePreview([path, dryRun], async () => (await request<AcceptedChange>(path, dryRun)).plan);
}

/** For a call that has no plan: all that its dry run gives is warnings. */
export async function previewWarnings({
  path,
  ...call
}: Omit<RestCall, 'query'>): Promise<Preview> {
  const response = await send(path, { ...call, query: { dryRun: true } });
  return { warnings: warningsOf(response).map((message) => ({ path: '', message })) };
}
