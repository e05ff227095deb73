import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { repositoryWith } from '../support/repository';

const filesIn = (directory, pattern) =>
  (existsSync(directory) ? readdirSync(directory, { recursive: true, encoding: 'utf8' }) : [])
    .filter((name) => pattern.test(name))
    .map((name) => `${directory}/${name}`);

const workflows = [
  ...filesIn('.github/workflows', /\.ya?ml$/).map((path) => [path, readFileSync(path, 'utf8')]),
  ...[...readdirSync('.').filter((name) => name.endsWith('.md')), ...filesIn('docs', /\.md$/)].flatMap((path) =>
    Array.from(readFileSync(path, 'utf8').matchAll(/^```ya?ml\n([^]*?)^```/gm), ([, block]) => block)
      .filter((block) => /^jobs:/m.test(block))
      .map((block, index) => [`${path}, workflow ${index + 1}`, block]),
  ),
];

function lint(workflow) {
  // As a local action, ours has its inputs and outputs checked too.
  const cwd = repositoryWith({
    'action.yml': readFileSync('action.yml'),
    'dist/action.js': '',
    // The release workflow calls this one.
    '.github/workflows/test.yml': readFileSync('.github/workflows/test.yml'),
    '.github/workflows/linted.yml': workflow.replaceAll('secrets-preflight/secrets-preflight@main', './'),
  });
  const { status, stdout, error } = spawnSync('actionlint', ['-no-color'], { cwd, encoding: 'utf8' });
  return { status, stdout, error };
}

test.each(workflows)('actionlint passes %s', (_name, workflow) => {
  expect(lint(workflow)).toEqual({ status: 0, stdout: '' });
});

test('actionlint would notice a misspelt input', () => {
  const [, workflow] = workflows.find(([, text]) => text.includes('apply-patch:'));
  expect(lint(workflow.replace('apply-patch:', 'aply-patch:')).stdout).toContain('"aply-patch" is not defined');
});
