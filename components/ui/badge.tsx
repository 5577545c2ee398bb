import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Elapsed } from './time';
import { toneText, toneTint, type Tone } from './tone';

interface BadgeProps {
  tone: Tone;
  /** When the state began, as an ISO time. */
  since?: string;
  children: ReactNode;
}

export function Badge({ tone, since, children }: BadgeProps) {
  return (
    <span className="inline-flex items-center gap-1.5 text-xs whitespace-nowrap">
      <span
        className={clsx('rounded-sm px-1.5 py-0.5 font-medium', toneText[tone], toneTint[tone])}
      >
        {children}
      </span>
      {since && (
        <span className="text-muted font-normal">
          <span className="sr-only"> for </span>
          <Elapsed since={since} />
        </span>
      )}
    </span>
  );
}
