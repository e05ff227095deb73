import type { Inventory } from '../plan/inventory';
import type { KeySource, ListedSecret, UnwrittenSecret } from '../plan/shapes';
import { cached, groupBy, unique } from '../util/collections';
import { titleOf } from '../plan/shown';
import { listed } from '../util/words';
import { secretLabel, sourcesText } from './plan-wording';
import { bare } from './text-lines';

/** Mermaid reads HTML, Markdown and its own syntax in a label, so all but plain characters become entities. */
const label = (text: string): string =>
  `"${bare(text).replace(/[^\w ./,()-]/gu, (character) => (character === ':' ? ':' : `#${character.codePointAt(0)};`))}"`;

/** A flowchart from sources, through writers and Secrets, to readers. */
export function mermaidOf({ secrets, unwritten }: Inventory): string {
  const ids = new Map<string, string>();
  const lines = new Set<string>();
  const box = (identity: readonly (string | null)[], text: string, [open, close] = ['[', ']']) =>
    cached(ids, JSON.stringify([...identity, text]), () => {
      lines.add(`n${ids.size}${open}${label(text)}${close}`);
      return `n${ids.size}`;
    });
  const arrow = (from: string, to: string, keys: readonly (string | null)[] = []) => {
    const text = keys.includes(null) ? '' : listed(unique(keys.map(String)), 'and', 4);
    lines.add(`${from} -->${text && `|${label(text)}|`} ${to}`);
  };

  function addSources({ environment, namespace, writers, keys, otherKeysFrom }: ListedSecret, secret: string): void {
    const boxes = writers.map(({ kind, name, file }) =>
      box([environment, namespace, file], `${kind} ${name ?? ''}`.trim()),
    );
    for (const writer of boxes) arrow(writer, secret);
    const fetches: { name: string | null; source: KeySource }[] = [
      ...keys.flatMap(({ name, from }) => from.map((source) => ({ name, source }))),
      ...otherKeysFrom.map((source) => ({ name: null, source })),
    ];
    const remote = fetches.filter(({ source }) => source.type !== 'plain' && source.type !== 'encrypted');
    for (const [text, same] of groupBy(remote, ({ source }) => sourcesText([{ ...source, property: null }]))) {
      const names = same.map(({ name }) => name);
      arrow(box([environment], text, ['[(', ')]']), (boxes.length === 1 && boxes[0]) || secret, names);
    }
  }

  const all: (ListedSecret | UnwrittenSecret)[] = [...secrets, ...unwritten];
  for (const each of all) {
    const { environment, readers } = each;
    const title = `Secret ${secretLabel(each)}${environment ? ` in ${environment}` : ''}`;
    const secret = box([], 'keys' in each ? title : `${title}, not written here`, ['([', '])']);
    if ('keys' in each) addSources(each, secret);
    for (const same of groupBy(readers, (reader) => `${reader.namespace}/${titleOf(reader)}`).values())
      arrow(
        secret,
        box([environment, same[0].namespace], titleOf(same[0])),
        same.map(({ key }) => key),
      );
  }
  return `${['flowchart LR', ...lines].join('\n  ')}\n`;
}
