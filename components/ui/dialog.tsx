'use client';

import clsx from 'clsx';
import { X } from 'lucide-react';
import { useId, useLayoutEffect, useRef, type ReactNode } from 'react';
import { Button } from './button';

interface DialogProps {
  title: string;
  wide?: boolean;
  footer?: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is mounted. */
export function Dialog({ title, wide, footer, onClose, children }: DialogProps) {
  const titleId = useId();
  const element = useRef<HTMLDialogElement>(null);

  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing before removal gives the focus back to whatever opened it.
    return () => dialog?.close();
  }, []);

  return (
    <dialog
      ref={element}
      aria-labelledby={titleId}
      onClose={({ currentTarget }) => currentTarget.open || onClose()}
      className={clsx(
        'panel text-ink backdrop:bg-scrim mx-auto mt-[7dvh] max-h-[86dvh] w-[calc(100%-1rem)] flex-col shadow-xl open:flex',
        wide ? 'max-w-3xl' : 'max-w-lg',
      )}
    >
      <div className="flex items-center justify-between gap-2 border-b py-2 pr-2 pl-4">
        <h2 id={titleId} className="min-w-0 text-base font-semibold wrap-anywhere">
          {title}
        </h2>
        <Button variant="ghost" icon={X} aria-label="Close" onClick={onClose} />
      </div>
      <div tabIndex={0} className="min-h-0 space-y-4 overflow-y-auto p-4 -outline-offset-2">
        {children}
      </div>
      {footer && (
        <div className="flex flex-wrap items-center justify-end gap-2 border-t px-4 py-3">
          {footer}
        </div>
      )}
    </dialog>
  );
}
