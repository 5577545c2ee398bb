import type { Metadata } from 'next';

export { TemplateList as default } from '@/components/templates/template-list';

export const metadata: Metadata = { title: 'Templates' };
