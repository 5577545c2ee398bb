'use client';

import { useRef, type ReactNode, type SyntheticEvent } from 'react';

const MARGIN = 8;

interface TooltipProps {
  /** For the child's `aria-describedby`. */
  id: string;
  text: string;
  children: ReactNode;
}

/** A native popover: it escapes tables and dialogs, and needs no positioning library. */
export function Tooltip({ id, text, children }: TooltipProps) {
  const bubble = useRef<HTMLSpanElement>(null);

  function show({ currentTarget }: SyntheticEvent) {
    const tip = bubble.current;
    if (!tip) return;
    tip.togglePopover(true);
    const anchor = currentTarget.getBoundingClientRect();
    const fitsBelow = anchor.bottom + tip.offsetHeight + MARGIN < innerHeight;
    const left = Math.min(anchor.left, innerWidth - tip.offsetWidth - MARGIN);
    tip.style.left = `${Math.max(MARGIN, left)}px`;
    tip.style.top = `${fitsBelow ? anchor.bottom + 4 : anchor.top - tip.offsetHeight - 4}px`;
  }
  const hide = () => bubble.current?.togglePopover(false);

  return (
    <span
      className="inline-flex"
      onMouseEnter={show}
      onMouseLeave={hide}
      onFocus={show}
      onBlur={hide}
      onKeyDown={({ key }) => key === 'Escape' && hide()}
    >
      {children}
      <span
        ref={bubble}
        id={id}
        role="tooltip"
        popover="manual"
        className="bg-ink text-page pointer-events-none w-max max-w-72 rounded px-2 py-1 text-left text-xs font-normal whitespace-normal"
      >
        {text}
      </span>
    </span>
  );
}
