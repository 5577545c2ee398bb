export { ConnectTab as default } from '@/components/connect/connect-tab';
