import type { Metadata } from 'next';

export { NewTemplatePage as default } from '@/components/templates/template-editor';

export const metadata: Metadata = { title: 'New template' };
