'use client';

import Link from 'next/link';
import { usePathname } from 'next/navigation';
import { paths } from '@/components/paths';

const templatePages = /^(\/namespaces\/[^/]+)?\/templates(\/|$)/;

export function MainNav() {
  const inTemplates = templatePages.test(usePathname());
  const links = [
    { href: paths.clusters, label: 'Clusters', current: !inTemplates },
    { href: paths.templates, label: 'Templates', current: inTemplates },
  ];
  return (
    <nav aria-label="Main" className="flex gap-1">
      {links.map(({ href, label, current }) => (
        <Link
          key={href}
          href={href}
          prefetch={false}
          aria-current={current || undefined}
          className="text-muted hover:text-ink aria-[current]:bg-accent-tint aria-[current]:text-accent rounded px-2.5 py-1 font-medium"
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
