// Builds dist/, or the directory given as the argument.
import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const outdir = process.argv[2] ?? 'dist';
rmSync(outdir, { recursive: true, force: true });

await build({
  entryPoints: ['src/cli.ts', 'src/action.ts', 'src/index.ts'],
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  minify: !process.env.PREFLIGHT_DEBUG,
  legalComments: 'none',
  loader: { '.wasm': 'binary' },
  // Bundled CommonJS packages still call require() for Node's own modules.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
  logLevel: 'warning',
});

for (const operator of readdirSync('src/operators')) {
  const catalog = `operators/${operator}/catalog`;
  if (existsSync(`src/${catalog}`)) cpSync(`src/${catalog}`, `${outdir}/${catalog}`, { recursive: true });
}
