import type { Metadata } from 'next';

export { NewClusterPage as default } from '@/components/editor/cluster/pages';

export const metadata: Metadata = { title: 'New cluster' };
