export { ChartsTab as default } from '@/components/charts/charts-tab';
