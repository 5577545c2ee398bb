import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';

interface DisclosureProps {
  summary: string;
  open?: boolean;
  children: ReactNode;
}

export function Disclosure({ summary, open, children }: DisclosureProps) {
  return (
    <details open={open} className="[&[open]>summary>svg]:rotate-90">
      <summary className="text-muted hover:text-ink flex min-h-6 w-fit list-none items-center gap-1 font-medium">
        <ChevronRight aria-hidden size={14} />
        {summary}
      </summary>
      <div className="mt-2 space-y-2">{children}</div>
    </details>
  );
}
