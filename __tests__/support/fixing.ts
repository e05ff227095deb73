import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadAll } from 'js-yaml';
import { expect } from 'vitest';
import { analyse } from '../../src/findings/analysis';
import { planFixes } from '../../src/fixes/plan';
import { editFile } from '../../src/fixes/text/edit-file';
import { spliced } from '../../src/fixes/text/splice';
import { readYaml } from '../../src/manifests/yaml/read-yaml';
import { SourceFile } from '../../src/tree/source-file';
import { openWorkspace } from '../../src/run/workspace';
import { contentOf, directoryWith } from './repository';

/** Makes edits, given with a `path` for a site, in the first document of `text`. Gives the text, or the refusal. */
export function edit(text, ...edits) {
  const file = SourceFile.of('a.yaml', text);
  const [document] = readYaml(file).documents;
  if (!document) return { declined: 'it is not YAML' };
  const owned = edits.map(({ path, ...rest }) => ({ owner: 'fix', edit: { ...rest, site: { document, path } } }));
  const { splices, declined } = editFile(file, owned);
  return declined.size ? { declined: declined.get('fix') } : spliced(file.text, splices);
}

export const textOf = (content) => String(contentOf(content));

export const planIn = async (cwd, request = {}, options = {}) =>
  planFixes(await analyse(await openWorkspace({ cwd, ...options })), request);

export const gitApply = (cwd, diff) => execFileSync('git', ['apply', '--whitespace=nowarn'], { cwd, input: diff });

/** Fixes files on disk, and holds every plan to its promises: the diff does the same, and a second run does nothing. */
export async function fixFiles(files, request = {}, options = {}) {
  const cwd = directoryWith(files);
  const plan = await planIn(cwd, request, options);
  plan.write();
  if (plan.diff) {
    const twin = directoryWith(files);
    gitApply(twin, plan.diff);
    if (plan.leftOut.every(({ status }) => status !== 'write-only'))
      for (const file of plan.files) expect(readFileSync(join(twin, file))).toEqual(readFileSync(join(cwd, file)));
  }
  expect((await planIn(cwd, request, options)).files).toEqual([]);
  const text = (file) => readFileSync(join(cwd, file), 'utf8');
  const reasons = plan.leftOut.map(({ reason }) => reason).join('\n');
  return { cwd, plan, text, reasons, values: (file) => loadAll(text(file)) };
}

export const to = (operator, release, rest = {}) => ({ to: { [operator]: release }, ...rest });
