export { TimelineTab as default } from '@/components/timeline/timeline-tab';
