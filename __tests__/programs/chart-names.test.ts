import { execFileSync } from 'node:child_process';
import { loadAll } from 'js-yaml';
import { expect, test } from 'vitest';
import { helpers, namings, values } from '../support/chart-names';
import { directoryWith } from '../support/repository';
import { chart } from '../support/secrets';

test.each(namings)('Helm prints the names that we work out for %s', (_, template, expected) => {
  const cwd = directoryWith({
    'chart/values.yaml': values,
    ...chart({ '_helpers.tpl': helpers, 'secret.yaml': template }),
  });
  const printed = execFileSync('helm', ['template', 'web', 'chart', '--namespace', 'shop'], { cwd, encoding: 'utf8' });
  expect(loadAll(printed).flatMap((object) => object?.metadata.name ?? [])).toEqual(expected);
});
