export { TopologyTab as default } from '@/components/topology/topology-tab';
