export { KubeClient, type DeleteOptions, type LogOptions, type WriteOptions } from './client';
export {
  ApiError,
  isApiError,
  isOutage,
  KubeconfigError,
  unlessItExists,
  unlessNotFound,
  UnreachableError,
} from './errors';
export { globalKind, kinds, namespacedKind, type Kind } from './kinds';
export type { ExecResult } from './pod-streams';
export type * from './types';
export { WatchCache, type CacheChange, type CacheHealth } from './watch-cache';
