import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { getInput, getMultilineInput } from '@actions/core';
import { type Format, formats } from '../report';
import { failLevels, type FailOn } from '../report/report';
import { oneOf, optionsFrom } from '../run/flags';
import type { Options } from '../run/options';
import { UsageError } from '../util/errors';
import { listed } from '../util/words';
import { crdDownload } from './crd-download';
import type { WorkflowEvent } from './event';

export interface Inputs {
  readonly options: Options & { readonly cwd: string };
  readonly base: string | undefined;
  readonly failOn: FailOn;
  readonly format: Format;
  readonly token: string | undefined;
  readonly comment: boolean;
  readonly commentOnPlan: boolean;
  readonly suggestions: boolean;
  readonly applyPatch: boolean;
  /** Tells this step's comment from those of other steps and jobs. */
  readonly identity: string;
  /** The same for a reader. Empty for a step that checks everything, outside a matrix. */
  readonly label: string;
}

const text = (name: string): string | undefined => getInput(name) || undefined;

const flag = (name: string, fallback = false): boolean =>
  oneOf(`The input ${name}`, text(name)?.toLowerCase() ?? String(fallback), ['true', 'false']) === 'true';

const words = (line: string): string[] => line.split(/[\s,]+/).filter(Boolean);

/** One a line. A line that is not a path as it stands is a list, as on a command line. */
const pathList = (name: string, cwd: string): string[] =>
  getMultilineInput(name)
    .filter(Boolean)
    .flatMap((line) => (existsSync(resolve(cwd, line)) ? line : words(line)));

export async function readInputs(event: WorkflowEvent): Promise<Inputs> {
  const cwd = workingDirectory(process.env.GITHUB_WORKSPACE || '.');
  const token = text('token') ?? (process.env.GITHUB_TOKEN || undefined);
  const paths = pathList('paths', cwd);
  const flags = {
    operator: words(getInput('operator')),
    crds: pathList('crds', cwd),
    config: text('config'),
    'trust-base': flag('trust-base'),
    with: pathList('with', cwd),
    rendered: flag('rendered'),
    render: flag('render'),
    'pull-charts': flag('pull-charts'),
    store: words(getInput('store')),
    cluster: flag('cluster'),
    kubeconfig: text('kubeconfig'),
    context: text('context'),
  };
  const matrix = text('matrix')?.replace(/^(?:null|\{\})$/, '');
  const scope = [matrix, text('working-directory'), ...paths, ...flags.operator, flags.config, ...flags.store];
  return {
    options: {
      ...(await optionsFrom(flags, paths)),
      cwd,
      fetchCrds: flag('fetch-crds', true) ? crdDownload(event.apiUrl, token) : undefined,
    },
    base: text('base'),
    failOn: oneOf('The input fail-on', text('fail-on') ?? 'error', failLevels),
    format: oneOf('The input format', text('format') ?? 'text', formats),
    token,
    comment: flag('comment', true),
    commentOnPlan: flag('comment-on-plan', true),
    suggestions: flag('suggestions', true),
    applyPatch: flag('apply-patch'),
    identity: text('comment-key') ?? JSON.stringify([...event.step, ...scope]),
    label: text('comment-key') ?? (matrix?.replace(/["{}]/g, '').replace(/\s+/g, ' ').trim() || listed(paths)),
  };
}

function workingDirectory(workspace: string): string {
  const given = text('working-directory');
  if (given && !existsSync(resolve(workspace, given)))
    throw new UsageError(`The working-directory ${given} does not exist. Check the path.`);
  const directory = realpathSync(resolve(workspace, given ?? '.'));
  const entries = readdirSync(directory);
  if (entries.length === 0) throw new UsageError('The workspace is empty. Run actions/checkout before this step.');
  if (given || text('paths') || entries.includes('.git')) return directory;

  // actions/checkout was given a `path`. A walk of the workspace would pass over it as a nested repository.
  const checkouts = entries.filter((entry) => existsSync(join(directory, entry, '.git')));
  if (checkouts.length > 1)
    throw new UsageError(`The workspace holds the checkouts ${listed(checkouts)}. Name one in working-directory.`);
  return join(directory, checkouts[0] ?? '.');
}
