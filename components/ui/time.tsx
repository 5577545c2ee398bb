'use client';

import { useSyncExternalStore } from 'react';
import { formatDuration } from './format';

const listeners = new Set<() => void>();
let timer: ReturnType<typeof setInterval> | undefined;

/** One timer serves every clock on the page, and a clock renders only when its text changes. */
function everySecond(listener: () => void): () => void {
  listeners.add(listener);
  timer ??= setInterval(() => listeners.forEach((notify) => notify()), 1000);
  return () => {
    listeners.delete(listener);
    if (listeners.size > 0) return;
    clearInterval(timer);
    timer = undefined;
  };
}

export function Elapsed({ since, suffix }: { since: string; suffix?: string }) {
  const text = useSyncExternalStore(
    everySecond,
    () => formatDuration(Date.now() - Date.parse(since)),
    () => '',
  );
  return (
    <time dateTime={since} title={since} className="whitespace-nowrap tabular-nums">
      {text}
      {suffix}
    </time>
  );
}

export function Ago({ time }: { time: string }) {
  return <Elapsed since={time} suffix=" ago" />;
}
