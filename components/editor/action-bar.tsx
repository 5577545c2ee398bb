'use client';

import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { plural } from '@/components/ui/format';

interface ActionBarProps {
  errors: number;
  /** Why there is nothing to review yet, errors aside. */
  obstacle?: string;
  isChanged: boolean;
  onLeave: () => void;
}

function showFirstError() {
  const first = document.querySelector<HTMLElement>('[aria-invalid=true], [data-severity=error]');
  first?.scrollIntoView({ block: 'center' });
  first?.focus();
}

export function ActionBar({ errors, obstacle, isChanged, onLeave }: ActionBarProps) {
  const [isAsking, setAsking] = useState(false);
  const toFix = errors > 0 ? `Fix ${plural(errors, 'error')} first.` : undefined;
  const answers = (
    <>
      <Button onClick={() => setAsking(false)}>Keep editing</Button>
      <Button variant="danger" onClick={onLeave}>
        Discard
      </Button>
    </>
  );
  return (
    <div className="bg-page sticky bottom-0 z-10 flex items-center gap-2 border-t py-2.5">
      <p role="status" className="text-muted min-w-0 flex-1">
        {toFix ? (
          <button type="button" className="text-broken min-h-6 underline" onClick={showFirstError}>
            {plural(errors, 'error')} to fix
          </button>
        ) : (
          (obstacle ?? 'Nothing is applied until you confirm the review.')
        )}
      </p>
      <Button onClick={isChanged ? () => setAsking(true) : onLeave}>Cancel</Button>
      <Button type="submit" form="editor" variant="primary" disabledReason={toFix ?? obstacle}>
        Review
      </Button>
      {isAsking && (
        <Dialog title="Discard your changes?" footer={answers} onClose={() => setAsking(false)}>
          <p>They have not been applied, and cannot be brought back.</p>
        </Dialog>
      )}
    </div>
  );
}
