import { readFileSync } from 'node:fs';

/** Reads a file that ships with the program. `src/` and `dist/` hold them at the same relative paths. */
export const readAsset = (path: string): string => readFileSync(new URL(path, import.meta.url), 'utf8');
