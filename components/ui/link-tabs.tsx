import clsx from 'clsx';
import Link from 'next/link';

export const tabListClass = 'flex gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]';

export function tabClass(current: boolean): string {
  return clsx(
    'border-b-2 py-2 font-medium whitespace-nowrap -outline-offset-2',
    current ? 'border-accent text-ink' : 'text-muted hover:text-ink border-transparent',
  );
}

interface LinkTabsProps {
  label: string;
  tabs: { href: string; label: string; current: boolean }[];
}

/** Tabs that are pages. */
export function LinkTabs({ label, tabs }: LinkTabsProps) {
  return (
    <nav aria-label={label} className={tabListClass}>
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          href={tab.href}
          prefetch={false}
          aria-current={tab.current ? 'page' : undefined}
          className={tabClass(tab.current)}
        >
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
