import { UsageError } from '../util/errors';
import type { Options } from './options';
import { listed } from '../util/words';
import { standardInput } from './workspace';

/** What to read, as the CLI's flags and the Action's inputs both spell it. */
interface InputFlags extends Pick<Options, 'crds' | 'config' | 'with' | 'rendered' | 'render'> {
  readonly operator?: readonly string[];
  readonly 'pull-charts'?: boolean;
  readonly 'trust-base'?: boolean;
  readonly store?: readonly string[];
  readonly cluster?: boolean;
  readonly kubeconfig?: string;
  readonly context?: string;
}

export async function optionsFrom(flags: InputFlags, paths: readonly string[]): Promise<Options> {
  const { crds, config, rendered, render, cluster, kubeconfig, context } = flags;
  if (!cluster && (kubeconfig || context)) throw new UsageError('--kubeconfig and --context need --cluster. Add it.');
  const piped = paths.includes(standardInput);
  if (piped && paths.length > 1)
    throw new UsageError('Standard input cannot be mixed with paths. Give one or the other.');
  return {
    ...(piped ? { input: Buffer.concat(await process.stdin.toArray()) } : { paths }),
    operators: releasePairs('--operator', flags.operator),
    crds,
    config,
    with: flags.with,
    trustBase: flags['trust-base'],
    rendered,
    render: render || flags['pull-charts'],
    pullCharts: flags['pull-charts'],
    stores: flags.store,
    cluster: cluster ? { kubeconfig, context } : undefined,
  };
}

export function releasePairs(option: string, pairs: readonly string[] = []): Record<string, string> {
  return Object.fromEntries(
    pairs.map((pair) => {
      const [, id, release] = /^([^=]+)=(.+)$/.exec(pair) ?? [];
      if (!id || !release) throw new UsageError(`${option} takes ID=RELEASE, not "${pair}".`);
      return [id.trim(), release.trim()];
    }),
  );
}

export function oneOf<T extends string>(option: string, given: string, choices: readonly T[]): T {
  const choice = choices.find((each) => each === given);
  if (!choice) throw new UsageError(`${option} takes ${listed(choices, 'or', choices.length)}, not "${given}".`);
  return choice;
}
