import { shownKey } from '../../manifests/field-names';
import type { Break } from '../../secrets/breaks';
import type { Change } from '../../secrets/change';
import { listed } from '../../util/words';
import type { Problem, Rule } from '../rule';
import { actionOf, problemAt, severityOfBreak, usageOf } from './break-wording';
import { deletesSecret } from './secret-deleted';

export const referenceRemoved: Rule = {
  id: 'reference-removed',
  summary: 'The change removes a key, a store or the writer of a Secret that something still refers to',
  severity: 'error',
  effect: 'fails',
  change(change, report) {
    for (const broken of change.breaks().filter((each) => each.loses !== 'gap' && !deletesSecret(each))) {
      const { removal, outcome, breaksNow, effect } = consequenceOf(broken);
      report({
        ...problemAt(broken),
        severity: isDeliberate(broken, change) ? 'notice' : severityOfBreak(broken, breaksNow),
        effect,
        message: `${removal}, and ${usageOf(broken)}. ${outcome}`,
        cause: `${removal}, and it is still used. ${outcome}`,
        advice: 'Keep it, or change what refers to it in the same change.',
      });
    }
  },
};

/** Whoever drops variables and edits their workload in one change has most likely seen to it. */
const isDeliberate = ({ loses, reader: { from } }: Break, { base }: Change): boolean =>
  loses === 'variables' && base.sources.tree.get(from.file) !== from.document.file;

interface Consequence extends Pick<Problem, 'effect'> {
  readonly removal: string;
  readonly outcome: string;
  readonly breaksNow: boolean;
}

const staysLive = 'It stays in the cluster for now, but a new cluster or namespace will not have it.';

function consequenceOf({ node, entry, reader: { key }, loses, keys = [] }: Break): Consequence {
  const { title, writers } = node;
  const { removal } = entry;
  if (loses === 'variables') {
    return {
      removal: `The change takes the ${keys.length > 1 ? 'keys' : 'key'} ${listed(keys.map(shownKey))} out of ${title}`,
      outcome: '`envFrom` sets one variable less for each, with no error, when a pod next starts.',
      breaksNow: false,
      effect: 'wrong',
    };
  }
  if (loses === 'key' && key !== undefined) {
    const lingers = !removal && writers.some(({ output, body }) => output.lingeringKeys?.(body).includes(key));
    const outcome = lingers ? staysLive : 'Whatever needs the key fails when it next starts or syncs.';
    return { removal: `The change takes the key ${shownKey(key)} out of ${title}`, outcome, breaksNow: !lingers };
  }
  if (removal?.writer && !removal.writer.conduct.applied) {
    return {
      removal: `Nothing writes ${title} any more, because ${actionOf(removal)}`,
      outcome: 'The Secret is left behind and goes stale, and a new cluster will not have it.',
      breaksNow: false,
      effect: 'wrong',
    };
  }
  const breaksNow = removal?.deleted === 'always';
  return {
    removal: `The change removes ${title}`,
    outcome: breaksNow ? 'What depends on it stops working.' : staysLive,
    breaksNow,
  };
}
