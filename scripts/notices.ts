import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';
import { unique } from '../src/util/collections';

/** The licence of each package that has code in the bundle. */
export function noticesFor({ outputs }: Metafile): string {
  const bundled = Object.values(outputs).flatMap(({ inputs }) =>
    Object.entries(inputs).flatMap(([path, { bytesInOutput }]) => (bytesInOutput ? path : [])),
  );
  const directories = unique(bundled.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [])).sort();
  const notices = directories.map((directory) => {
    const read = (name: string) => readFileSync(join(directory, name), 'utf8').replaceAll('\r\n', '\n').trim();
    const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string | undefined>;
    const texts = readdirSync(directory)
      .filter((file) => /^(?:licen[cs]e|notice|copying)/i.test(file))
      .sort()
      .map(read);
    if (!license && !texts.length) throw new Error(`${name} states no licence`);
    return [`${name} ${version} (${license ?? 'see below'})`, ...texts].join('\n\n');
  });
  return `${['This directory bundles code from the packages below.', ...unique(notices)].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
