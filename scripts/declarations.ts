import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** Writes the declarations that the library entry reaches, with the import paths that Node's resolution needs. */
export function writeDeclarations(outdir: string): void {
  const emitted = mkdtempSync(join(tmpdir(), 'declarations-'));
  execFileSync('npx', ['tsc', '--declaration', '--emitDeclarationOnly', '--noCheck', '--outDir', emitted], {
    stdio: 'inherit',
  });

  const modules = new Set(['index']);
  for (const module of modules) {
    const text = readFileSync(join(emitted, 'src', `${module}.d.ts`), 'utf8').replace(
      /(?<=from ['"]|import\(['"])\.[^'"]*/g,
      (written) => {
        const path = existsSync(join(emitted, 'src', dirname(module), `${written}.d.ts`))
          ? written
          : `${written}/index`;
        modules.add(join(dirname(module), path));
        return `${path}.js`;
      },
    );
    mkdirSync(dirname(join(outdir, module)), { recursive: true });
    writeFileSync(join(outdir, `${module}.d.ts`), text);
  }
  rmSync(emitted, { recursive: true });
}
