// Builds dist/, or the directory given as the argument.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { writeDeclarations } from './declarations';
import { noticesFor } from './notices';

const outdir = process.argv[2] ?? 'dist';
const debug = Boolean(process.env.PREFLIGHT_DEBUG);
rmSync(outdir, { recursive: true, force: true });

// @actions/core imports an HTTP client for parts that the Action never calls. Leaving it out saves 100 ms a start.
const leanActionsCore: Plugin = {
  name: 'lean-actions-core',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\/(oidc-utils|platform|summary)\.js$/ }, ({ path, resolveDir }) =>
      /@actions.core/.test(resolveDir) ? { path: join(resolveDir, path), sideEffects: false } : undefined,
    ),
};

// js-yaml starts its parser's state with a spread, which on Node 20 makes every read of that state three times slower.
const fastParserState: Plugin = {
  name: 'fast-parser-state',
  setup: (bundler) =>
    bundler.onLoad({ filter: /js-yaml\.mjs$/ }, ({ path }) => {
      // The Kubernetes client has an older copy of its own.
      if (path !== resolve('node_modules/js-yaml/dist/js-yaml.mjs')) return undefined;
      const source = readFileSync(path, 'utf8');
      const contents = source.replace('...DEFAULT_PARSER_OPTIONS,', 'first: 0, $&');
      if (contents === source)
        throw new Error('js-yaml has changed. Measure on Node 20, and mend or drop this plugin.');
      return { contents };
    }),
};

// Importing one of Node's modules as ESM loads all that it could ever need, such as worker threads for `node:util`.
const requiredBuiltIns: Plugin = {
  name: 'required-built-ins',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'built-in', sideEffects: false } : undefined,
    );
    // esbuild copies a module's own properties, which loads its lazy ones too. It leaves inherited ones alone.
    bundler.onLoad({ filter: /^node:(?:util|fs)$/, namespace: 'built-in' }, ({ path }) => ({
      contents: `module.exports = Object.create(require('${path}'));`,
    }));
    bundler.onLoad({ filter: /^/, namespace: 'built-in' }, ({ path }) => ({
      contents: `module.exports = require('${path}');`,
    }));
  },
};

// esbuild makes a chunk for each set of importers, which would cut the pipeline into thirty files that every run loads.
// When all of our lazy modules import the pipeline, it stays in one.
const onePipelineChunk = (lazyModules: readonly string[]): Plugin => ({
  name: 'one-pipeline-chunk',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) =>
      lazyModules.includes(path)
        ? {
            contents: `import ${JSON.stringify(resolve('src/run/check.ts'))};${readFileSync(path, 'utf8')}`,
            loader: 'ts',
          }
        : undefined,
    ),
});

const options = {
  entryPoints: ['src/cli.ts', 'src/action.ts', 'src/index.ts'],
  outdir,
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // The AWS SDK is 300 kB smaller as ES modules, whose unused commands are left out.
  mainFields: ['module', 'main'],
  minify: !debug,
  legalComments: 'none',
  // The Kubernetes client reaches for Node's deprecated copy, which prints a warning.
  alias: { punycode: 'punycode/punycode.js' },
  loader: { '.wasm': 'binary' },
  plugins: [leanActionsCore, fastParserState, requiredBuiltIns],
  // Bundled CommonJS packages still call require() for Node's own modules.
  banner: {
    js: "const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);",
  },
  metafile: true,
  logLevel: 'warning',
} satisfies BuildOptions;

const { inputs } = (await build({ ...options, write: false })).metafile;
const lazyModules = Object.values(inputs).flatMap(({ imports }) =>
  imports.flatMap(({ kind, path }) => (kind === 'dynamic-import' && path.startsWith('src/') ? resolve(path) : [])),
);
const { metafile } = await build({ ...options, plugins: [...options.plugins, onePipelineChunk(lazyModules)] });

for (const operator of readdirSync('src/operators')) {
  const catalog = `operators/${operator}/catalog`;
  if (existsSync(`src/${catalog}`)) cpSync(`src/${catalog}`, `${outdir}/${catalog}`, { recursive: true });
}
writeFileSync(join(outdir, 'NOTICES.txt'), noticesFor(metafile));
if (!debug) writeDeclarations(join(outdir, 'types'));
