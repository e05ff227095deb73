import { readFileSync } from 'node:fs';

/** Reads a file that ships with the program. The path starts at `src/` or `dist/`, one folder above this code. */
export const readAsset = (path: string): string => readFileSync(new URL(`../${path}`, import.meta.url), 'utf8');
