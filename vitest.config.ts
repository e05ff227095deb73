import { readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';

// The same as esbuild's `binary` loader, which the bundle uses for these files.
const wasmAsBytes = {
  name: 'wasm-as-bytes',
  enforce: 'pre' as const,
  load: (id: string) =>
    id.endsWith('.wasm') ? `export default Buffer.from('${readFileSync(id, 'base64')}', 'base64')` : undefined,
};

export default defineConfig({
  plugins: [wasmAsBytes],
  test: {
    maxWorkers: '100%',
    globalSetup: '__tests__/support/build.ts',
    server: { deps: { inline: [/\.wasm$/] } },
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['__tests__/**/*.test.ts'],
          exclude: ['__tests__/programs/**'],
          isolate: false,
          testTimeout: 60_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'programs',
          include: ['__tests__/programs/**/*.test.ts'],
          fileParallelism: false,
          testTimeout: 300_000,
          hookTimeout: 300_000,
        },
      },
    ],
  },
});
