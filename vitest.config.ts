import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  plugins: [
    {
      name: 'shell-scripts-as-text',
      transform: (text, id) =>
        id.endsWith('.sh') ? `export default ${JSON.stringify(text)};` : undefined,
    },
  ],
  test: {
    // No test mocks a module, and loading them all again for each file takes minutes.
    isolate: false,
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['test/unit/**/*.test.ts'],
          testTimeout: 60_000,
          maxWorkers: '100%',
        },
      },
      {
        extends: true,
        test: {
          name: 'sandbox',
          include: ['test/sandbox/**/*.test.ts'],
          globalSetup: 'test/support/global-setup.ts',
          // These tests mostly wait, so more of them run at once than there are cores.
          maxWorkers: 4,
          maxConcurrency: 3,
          sequence: { groupOrder: 1 },
          testTimeout: 300_000,
          hookTimeout: 300_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'drills',
          include: ['test/drills/**/*.test.ts'],
          globalSetup: 'test/drills/global-setup.ts',
          maxWorkers: 4,
          maxConcurrency: 6,
          sequence: { groupOrder: 2 },
          testTimeout: 300_000,
          hookTimeout: 300_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'package',
          include: ['test/package/*.test.ts'],
          testTimeout: 900_000,
          hookTimeout: 300_000,
        },
      },
    ],
  },
});
