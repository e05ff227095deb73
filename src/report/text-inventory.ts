import type { Inventory } from '../plan/inventory';
import type { ListedSecret, SecretReader, UnwrittenSecret } from '../plan/shapes';
import { groupBy, unique } from '../util/collections';
import { titleOf } from '../plan/shown';
import { listed } from '../util/words';
import { blockTitle, secretLabel, sourcesText } from './plan-wording';
import { bare, type Line } from './text-lines';

const afterRotation = new Map<SecretReader['effect'], string>([
  ['stale', 'needs a restart after a rotation'],
  ['refreshed', 'gets new files without a restart'],
  ['next-run', 'gets new values at its next run'],
]);

const readerLines = (readers: readonly SecretReader[]): string[] =>
  Array.from(groupBy(readers, (each) => `${each.file} ${titleOf(each)} ${each.effect}`).values(), (same) => {
    const [first] = same;
    const keys = same.some(({ key }) => key === null) ? '' : ` [${unique(same.map(({ key }) => key)).join(', ')}]`;
    const effect = first.restartedBy ? `restarted by ${first.restartedBy}` : afterRotation.get(first.effect);
    return `read by ${titleOf(first)}${keys}  (${first.file}:${first.line})${effect ? `  ${effect}` : ''}`;
  });

function secretLines(secret: ListedSecret): Line[] {
  const { type, writers, keys, keysComplete, otherKeysFrom, readers } = secret;
  const arrow = (text: string) => text && ` ← ${text}`;
  const bySource = groupBy(keys, ({ name, from }) => sourcesText(from, name));
  const lines = [
    ...writers.map(({ kind, name, file, line }) => `written by ${kind}${name ? ` ${name}` : ''}  (${file}:${line})`),
    ...Array.from(
      bySource,
      ([source, same]) =>
        listed(
          same.map(({ name }) => name),
          'and',
          Infinity,
        ) + arrow(source),
    ),
    ...(keysComplete
      ? []
      : [`${keys.length ? 'other keys' : 'keys'}${arrow(sourcesText(otherKeysFrom)) || ' that cannot be read here'}`]),
    ...(readers.length ? readerLines(readers) : ['nothing here reads it']),
  ];
  return [
    ['cyan', `  ${secretLabel(secret)}${type && type !== 'Opaque' ? `  ${type}` : ''}`],
    ...lines.map((line) => `    ${bare(line)}`),
  ];
}

const unwrittenLines = (secret: UnwrittenSecret): Line[] => [
  ['cyan', `  ${secretLabel(secret)}${secret.environment ? `  in ${secret.environment}` : ''}`],
  ...(secret.mayComeFrom ? [`    ${secret.mayComeFrom} may write it`] : []),
  ...readerLines(secret.readers).map((line) => `    ${bare(line)}`),
];

export const inventoryParagraphs = ({ secrets, unwritten }: Inventory): Line[][] => [
  ...Array.from(
    groupBy(secrets, ({ environment }) => environment ?? ''),
    ([environment, same]): Line[] => [
      ['bold', bare(blockTitle({ environments: [environment] }))],
      ...same.flatMap(secretLines),
    ],
  ),
  unwritten.length ? [['bold', 'Read, but not written in this repository'], ...unwritten.flatMap(unwrittenLines)] : [],
];
