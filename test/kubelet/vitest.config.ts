import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.ts';

export default defineConfig({
  resolve: base.resolve,
  plugins: base.plugins,
  test: {
    include: ['test/kubelet/*.test.ts'],
    // Each file runs its own Gantry, and only one can hold the Lease.
    fileParallelism: false,
    maxConcurrency: 3,
    testTimeout: 600_000,
    hookTimeout: 180_000,
    reporters: 'verbose',
  },
});
