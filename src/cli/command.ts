import { parseArgs, type ParseArgsConfig } from 'node:util';
import type { CrdDownload } from '../catalog/download';
import { optionsFrom } from '../run/flags';
import type { Options } from '../run/options';
import { UsageError } from '../util/errors';
import { nearest } from '../util/words';

/** Runs one subcommand and gives its exit status. */
export type Command = (args: string[]) => Promise<number>;

type Flags = NonNullable<ParseArgsConfig['options']>;

/** The flags that say what to read, which every command on a repository takes. */
export const inputFlags = {
  operator: { type: 'string', multiple: true },
  crds: { type: 'string', multiple: true },
  'fetch-crds': { type: 'boolean' },
  config: { type: 'string' },
  'trust-base': { type: 'boolean' },
  with: { type: 'string', multiple: true },
  rendered: { type: 'boolean' },
  render: { type: 'boolean' },
  'pull-charts': { type: 'boolean' },
  store: { type: 'string', multiple: true },
  cluster: { type: 'boolean' },
  kubeconfig: { type: 'string' },
  context: { type: 'string' },
} as const satisfies Flags;

type ParsedFlags<T extends Flags> = ReturnType<typeof parseArgs<{ options: T; allowPositionals: true }>>;

export function parseFlags<T extends Flags>(args: string[], options: T): ParsedFlags<T> {
  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind !== 'option' || Object.hasOwn(options, token.name)) continue;
    const near = nearest(token.name, Object.keys(options));
    throw new UsageError(`${token.rawName} is not an option here. ${near ? `Did you mean --${near}?` : 'See --help.'}`);
  }
  return parseArgs({ args, options, allowPositionals: true });
}

export const inputOptions = async (
  flags: ParsedFlags<typeof inputFlags>['values'],
  paths: string[],
): Promise<Options> => ({
  ...(await optionsFrom(flags, paths)),
  fetchCrds: flags['fetch-crds'] ? await crdDownloadFromEnvironment() : undefined,
});

async function crdDownloadFromEnvironment(): Promise<CrdDownload> {
  const { crdDownload, publicApiUrl } = await import('../github/crd-download');
  return crdDownload(process.env.GITHUB_API_URL ?? publicApiUrl, process.env.GITHUB_TOKEN);
}

/** On a terminal, says what is going on until `work` is done, and then takes the line back. */
export async function withProgress<T>(label: string, work: () => Promise<T>): Promise<T> {
  if (!process.stdout.isTTY || !process.stderr.isTTY) return work();
  process.stderr.write(`${label}...`);
  return work().finally(() => process.stderr.write('\r\x1b[K'));
}

export const wantsColour = (): boolean => process.stdout.isTTY && process.stdout.hasColors();
