'use client';

import Link from 'next/link';
import { useCluster } from '@/components/cluster/cluster-context';
import { paths } from '@/components/paths';

export function PodLink({ name }: { name: string }) {
  const { id } = useCluster();
  return (
    <Link
      href={paths.pod(id, name)}
      prefetch={false}
      className="text-accent font-medium hover:underline"
    >
      {name}
    </Link>
  );
}
