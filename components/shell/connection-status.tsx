'use client';

import clsx from 'clsx';
import { useConnection, type Connection } from '@/components/api/provider';
import { Stale } from '@/components/ui/states';
import { Ago } from '@/components/ui/time';
import { toneText, type Tone } from '@/components/ui/tone';

type State = 'Connecting' | 'Live' | 'Reconnecting' | 'Stale';

const tones: Record<State, Tone> = {
  Connecting: 'neutral',
  Live: 'healthy',
  Reconnecting: 'look',
  Stale: 'look',
};

function stateOf({ health, lostAt }: Connection): State {
  if (lostAt) return 'Reconnecting';
  if (!health) return 'Connecting';
  return health.stale ? 'Stale' : 'Live';
}

export function ConnectionIndicator() {
  const state = stateOf(useConnection());
  return (
    <span
      role="status"
      aria-label="Connection"
      className={clsx('flex items-center gap-1.5 text-xs font-medium', toneText[tones[state]])}
    >
      <span className="size-1.5 rounded-full bg-current" />
      {state}
    </span>
  );
}

export function StaleNotice() {
  const { health, lostAt } = useConnection();
  if (lostAt) {
    return (
      <Stale>
        Lost contact with Gantry <Ago time={lostAt} />. This page shows what it last saw, and
        catches up by itself once Gantry answers.
      </Stale>
    );
  }
  if (!health?.stale) return null;
  return (
    <Stale>
      Gantry cannot reach Kubernetes, so this page shows what it last saw and changes will fail.
      Check the API server; Gantry keeps trying.
    </Stale>
  );
}
