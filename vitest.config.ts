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
    projects: [{ extends: true, test: { name: 'unit', include: ['test/unit/**/*.test.ts'] } }],
  },
});
