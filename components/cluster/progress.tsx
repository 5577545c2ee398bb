'use client';

import clsx from 'clsx';
import { Check, Clock, LoaderCircle, Pause, X, type LucideIcon } from 'lucide-react';
import { CancelOperationButton } from '@/components/actions/cancel-operation';
import { CancelReplacementButton } from '@/components/actions/cancel-replacement';
import { stepLabels } from '@/components/review/step-labels';
import { plural } from '@/components/ui/format';
import { toneText, type Tone } from '@/components/ui/tone';
import type { ClusterSummary } from '@/model/rest/summary';
import { useCluster } from './cluster-context';
import { podProgress, type PodProgress } from './pod-progress';

const marks: Record<PodProgress, { icon: LucideIcon; tone: Tone }> = {
  Done: { icon: Check, tone: 'healthy' },
  Failed: { icon: X, tone: 'broken' },
  'In hand': { icon: LoaderCircle, tone: 'moving' },
  Waiting: { icon: Clock, tone: 'neutral' },
};

function PodMark({ pod, progress }: { pod: string; progress: PodProgress }) {
  const { icon: Icon, tone } = marks[progress];
  return (
    <li className={clsx('flex items-center gap-1 text-xs', toneText[tone])}>
      <Icon
        aria-hidden
        size={12}
        className={clsx(progress === 'In hand' && 'motion-safe:animate-spin')}
      />
      <span className="text-ink font-mono">{pod}</span> {progress.toLowerCase()}
    </li>
  );
}

function reasonFor({ observed, phaseReason, trouble }: ClusterSummary): string | undefined {
  // Trouble is explained just above.
  if (trouble) return undefined;
  return observed ? phaseReason : 'Waiting for the operator to take up the change.';
}

/** What Gantry is doing to the cluster now, pod by pod, and what it waits for. */
export function Progress() {
  const { summary, cluster, replacingPod } = useCluster();
  const { operation, paused } = summary;
  const pods = podProgress(cluster.status ?? {}, operation?.id);
  const reason = reasonFor(summary);
  const settled = summary.phase === 'Completed' && summary.observed;
  const isIdle = settled || (!reason && pods.length === 0);
  if (!operation && !replacingPod && isIdle) return null;

  const title = operation
    ? `${stepLabels[operation.kind].label}: ${operation.done} of ${operation.total} pods done.`
    : replacingPod && `Replacing ${replacingPod}.`;
  return (
    <section
      aria-label="Progress"
      className="panel flex flex-wrap items-center gap-x-3 gap-y-2 px-3 py-2"
    >
      {paused && <Pause aria-hidden size={15} className="text-muted shrink-0" />}
      <div className="min-w-0 flex-1 basis-64 space-y-1">
        <p aria-live="polite" className="wrap-anywhere">
          <span className="font-medium">{title}</span> {reason}{' '}
          {summary.remainingPartitions > 0 && (
            <span aria-live="off" className="text-muted tabular-nums">
              {plural(summary.remainingPartitions, 'partition move')} left.
            </span>
          )}
        </p>
        {pods.length > 0 && (
          <ol aria-label="Pod by pod" className="flex flex-wrap gap-x-4 gap-y-1">
            {pods.map(([pod, progress]) => (
              <PodMark key={pod} pod={pod} progress={progress} />
            ))}
          </ol>
        )}
      </div>
      {replacingPod && <CancelReplacementButton pod={replacingPod} />}
      {operation && <CancelOperationButton operationId={operation.id} />}
    </section>
  );
}
