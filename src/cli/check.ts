import { analyse } from '../check';
import { reportOf } from '../findings/assemble';
import { failLevels, fails } from '../findings/finding';
import { formats, render } from '../report';
import { renderingOf } from '../report/rendering';
import { openWorkspace } from '../workspace';
import { type Command, inputFlags, inputOptions, oneOf, parseFlags, wantsColour } from './command';

export const run: Command = async (args) => {
  const { values, positionals } = parseFlags(args, {
    ...inputFlags,
    base: { type: 'string' },
    format: { type: 'string', default: 'text' },
    'fail-on': { type: 'string', default: 'error' },
  });
  const format = oneOf('--format', values.format, formats);
  const failOn = oneOf('--fail-on', values['fail-on'], failLevels);
  const analysis = await analyse(
    await openWorkspace({ ...(await inputOptions(values, positionals)), base: values.base }),
  );
  const report = await reportOf(analysis);
  process.stdout.write(await render(report, format, { ...renderingOf(analysis), colour: wantsColour(), failOn }));
  return fails(report, failOn) ? 1 : 0;
};
