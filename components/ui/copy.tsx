'use client';

import clsx from 'clsx';
import { Check, Copy } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Button } from './button';

/** `navigator.clipboard` is missing on plain HTTP, which is how a console is often first reached. */
async function writeClipboard(text: string): Promise<void> {
  if (window.isSecureContext) return navigator.clipboard.writeText(text);
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', fill, { once: true });
  if (!document.execCommand('copy')) throw new Error('The browser refused to copy.');
}

function useCopy(text: string) {
  const [outcome, setOutcome] = useState<'Copied' | 'Could not copy'>();
  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(() => setOutcome(undefined), 1500);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = () =>
    void writeClipboard(text).then(
      () => setOutcome('Copied'),
      () => setOutcome('Could not copy'),
    );
  return { outcome, copy };
}

interface CopyableProps {
  value: string;
  /** Shows only this many characters. All of it is copied. */
  shorten?: number;
}

/** An id or hash that is copied on a click. */
export function Copyable({ value, shorten }: CopyableProps) {
  const { outcome, copy } = useCopy(value);
  const Icon = outcome === 'Copied' ? Check : Copy;
  return (
    <button
      type="button"
      title={outcome ?? `Copy ${value}`}
      onClick={copy}
      className="group hover:text-accent inline-flex min-h-6 max-w-full items-center gap-1 text-left font-mono text-xs"
    >
      <span className="min-w-0 wrap-anywhere">{value.slice(0, shorten)}</span>
      <Icon
        aria-hidden
        size={11}
        className={clsx(
          'shrink-0',
          !outcome && 'opacity-0 group-hover:opacity-100 group-focus-visible:opacity-100',
        )}
      />
      <span aria-live="polite" className="sr-only">
        {outcome}
      </span>
    </button>
  );
}

export function CopyButton({ text, label }: { text: string; label: string }) {
  const { outcome, copy } = useCopy(text);
  return (
    <Button small aria-label={label} icon={outcome === 'Copied' ? Check : Copy} onClick={copy}>
      <span aria-live="polite">{outcome ?? 'Copy'}</span>
    </Button>
  );
}
