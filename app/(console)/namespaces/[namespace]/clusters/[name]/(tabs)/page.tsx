export { PodsTab as default } from '@/components/pods/pods-tab';
