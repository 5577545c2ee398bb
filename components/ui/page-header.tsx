import Link from 'next/link';
import type { ReactNode } from 'react';

interface PageHeaderProps {
  title: string;
  /** The pages above this one. */
  trail?: { href: string; label: string }[];
  /** Stands beside the title, such as a badge. */
  status?: ReactNode;
  actions?: ReactNode;
}

export function PageHeader({ title, trail = [], status, actions }: PageHeaderProps) {
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
      <div className="flex min-h-8 min-w-0 flex-wrap items-center gap-x-2 text-lg">
        {trail.map(({ href, label }) => (
          <span key={href} className="text-muted flex gap-2">
            <Link href={href} prefetch={false} className="hover:text-ink">
              {label}
            </Link>
            <span aria-hidden>/</span>
          </span>
        ))}
        <h1 className="mr-1 font-semibold tracking-tight wrap-anywhere">{title}</h1>
        {status}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}
