import { readAsset } from '../util/assets';
import { UsageError } from '../util/errors';
import { rulesOf } from '../findings/judge';
import { builtInOperators } from '../operators';
import { didYouMean } from '../util/words';
import { type Command, parseFlags } from './command';

export const run: Command = async (args) => {
  const [id, extra] = parseFlags(args, {}).positionals;
  if (extra !== undefined) throw new UsageError('explain takes one rule. Leave the others out.');
  const rules = rulesOf(builtInOperators).sort((a, b) => (a.id < b.id ? -1 : 1));
  const ids = rules.map((rule) => rule.id);
  if (id === undefined) {
    const width = Math.max(...ids.map((each) => each.length));
    process.stdout.write(rules.map((rule) => `${rule.id.padEnd(width)}  ${rule.summary}\n`).join(''));
  } else if (ids.includes(id)) {
    process.stdout.write(readAsset(`../docs/rules/${id}.md`));
  } else {
    throw new UsageError(`"${id}" is not a rule. ${didYouMean(id, ids) ?? 'Run explain alone for the list.'}`);
  }
  return 0;
};
