import { Declined } from '../../../manifests/edit';
import { type Token, tokenise } from '../../../util/go/template-tokens';
import { renamedInV2 } from '../templates';
import { differenceOnSecondEngine } from './template-equality';

interface Translation {
  /** In the order of the text. */
  readonly changes: { readonly offset: number; readonly from: string; readonly to: string }[];
  readonly doubts: string[];
}

/** Each PEM function, with the PKCS#12 functions that do its work themselves in engine v2. */
const pemOf = new Map([
  ['pemPrivateKey', /^pkcs12key(?:Pass)?$/],
  ['pemCertificate', /^pkcs12cert(?:Pass)?$/],
]);

/** The first word of the command before the `|` at `pipe`. */
function commandBefore(action: readonly Token[], pipe: number): Token | undefined {
  let [start, depth] = [pipe, 0];
  for (; start > 0; start--) {
    const text = action[start - 1]?.text;
    if (text === ')') depth++;
    else if (text === '(' && depth) depth--;
    else if (!depth && (text === '|' || text === '(' || text === ':=' || text === '=')) break;
  }
  return action[start];
}

/** What makes a template for engine v1, which hands values over as bytes, do the same on v2, which has strings. */
export function forSecondEngine(template: string, field: string, isFetched: (key: string) => boolean): Translation {
  const { actions, flaw } = tokenise(template);
  if (flaw) throw new Declined(`\`${field}\` has ${flaw}`);
  const { changes, doubts }: Translation = { changes: [], doubts: [] };
  const cut = (offset: number, end: number) => changes.push({ offset, from: template.slice(offset, end), to: '' });
  const endOf = ({ offset, text }: Token) => offset + text.length;

  for (const action of actions) {
    let certificates = 0;
    action.forEach((token, index) => {
      if (token.kind !== 'word') return;
      const [source, next] = [action[index - 1]?.text === '|' ? action[index - 2] : undefined, action[index + 1]];
      const { text, offset } = token;
      const name = renamedInV2.get(text);
      if (name) changes.push({ offset, from: text, to: name });
      if (text === 'toBytes' && source) cut(endOf(source), endOf(token));
      else if (text === 'toBytes') cut(offset, next?.offset ?? endOf(token));
      if (text.startsWith('pkcs12')) certificates++;
      const decoder = pemOf.get(text);
      if (!decoder) return;
      if (!source || !decoder.test(commandBefore(action, index - 1)?.text ?? ''))
        throw new Declined(`\`${field}\` uses \`${text}\`, which engine v2 does not have`);
      certificates--;
      cut(endOf(source), endOf(token));
      doubts.push(
        `In \`${field}\`, engine v2 writes every key or certificate of the PKCS#12 archive, not only the first.`,
      );
    });
    if (certificates) throw new Declined(`\`${field}\` takes DER from a PKCS#12 archive, and engine v2 gives only PEM`);
  }
  const difference = doubts.length ? undefined : differenceOnSecondEngine(actions, isFetched);
  if (difference) doubts.push(`Engine v2 may write other bytes for \`${field}\`: ${difference}.`);
  return { changes, doubts };
}

/** For a template that a chart or a variable has a hand in, so that it cannot be read: only names are changed. */
export function renamedIn(text: string, field: string): Translation {
  if (/\b(?:toBytes|pkcs12\w+|pem(?:PrivateKey|Certificate))\b/.test(text))
    throw new Declined(
      `\`${field}\` is put together at deploy time, and uses a function that engine v2 lacks or changes`,
    );
  const changes = [...text.matchAll(/(?<![\w.$])\w+/g)].flatMap(({ 0: from, index: offset }) => {
    const to = renamedInV2.get(from);
    return to ? { offset, from, to } : [];
  });
  return { changes, doubts: [`\`${field}\` is put together at deploy time: check that the result suits engine v2.`] };
}
