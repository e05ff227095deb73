import { UsageError } from '../util/errors';
import { oneOf } from '../run/flags';
import { renderGuide } from '../report';
import { safeJson } from '../report/safe-text';
import { guide } from '../run/upgrade-guide';
import { type Command, inputFlags, inputOptions, parseFlags } from './command';

export const run: Command = async (args) => {
  const { values, positionals } = parseFlags(args, {
    ...inputFlags,
    from: { type: 'string' },
    to: { type: 'string' },
    into: { type: 'string' },
    decrypt: { type: 'boolean' },
    format: { type: 'string', default: 'text' },
  });
  const format = oneOf('--format', values.format, ['text', 'markdown', 'json']);
  const [operator, ...paths] = positionals;
  if (!operator || !values.to)
    throw new UsageError('Name an operator and a release: guide external-secrets --to 2.9.0.');
  const { from, to, into, decrypt } = values;
  const result = await guide({ ...(await inputOptions(values, paths)), operator, from, to, into, decrypt });
  process.stdout.write(format === 'json' ? safeJson(result) : await renderGuide(result, format));
  return 0;
};
