import { hasHashedName, isCertain, isPatch } from '../../deploy/deployed';
import { isRecreated } from '../../deploy/lifecycle';
import { differs } from '../../manifests/difference';
import { fieldName, isMapping, lacks, type Value, valueAt } from '../../manifests/value';
import { behaviourOf } from '../../secrets/behaviour';
import type { Pair } from '../../secrets/change';
import type { Writer } from '../../secrets/writer';
import type { Problem, Rule } from '../rule';
import { changeOfData, ignoresEdits } from './edits';

export const immutableChanged: Rule = {
  id: 'immutable-changed',
  summary: 'The change alters a field that cannot change on a live object',
  severity: 'error',
  effect: 'fails',
  change(change, report) {
    const judge = ({ before, after }: Pair, problems: () => Problem[]) => {
      if (isPatch(before) || isPatch(after) || hasHashedName(after)) return;
      const isProven = isCertain(before) && isCertain(after);
      for (const { severity = 'error', ...problem } of problems()) {
        if (isRecreated(after)) return;
        report({ ...problem, subject: after, severity: severity === 'error' && !isProven ? 'warning' : severity });
      }
    };
    for (const pair of change.edited) judge(pair, () => inResource(pair));
    const earlier = new Map(change.edited.map(({ before, after }) => [after, before]));
    for (const { before, after } of change.plan()) {
      for (const writer of after?.writers ?? []) {
        const old = before?.writers.find(({ resource }) => resource === earlier.get(writer.resource));
        if (old) judge({ before: old.resource, after: writer.resource }, () => inSecret(old, writer));
      }
    }
  },
};

function inResource({ before, after }: Pair): Problem[] {
  return (behaviourOf(after.operator).immutable?.[after.kind] ?? []).flatMap((field) => {
    const [was, is] = [before, after].map((each) =>
      field.meaning ? field.meaning(each) : (valueAt(each.value, ...field.path) ?? null),
    );
    const changed = was === undefined || is === undefined ? 'never' : differs(was, is);
    if (changed === 'never') return [];
    return {
      site: after.siteOf(field.path, 'key'),
      severity: changed === 'always' ? 'error' : 'warning',
      message: `\`${fieldName(field.path)}\` of ${after.title} cannot change once it exists, so the update is rejected.`,
      advice: 'Keep the old value, and add a resource under a new name for the new one.',
    };
  });
}

function inSecret(old: Writer, secret: Writer): Problem[] {
  if ([old, secret].some(({ conduct }) => conduct.undecided || conduct.needsExisting)) return [];
  // A rule of the operator tells of an edit that it passes over.
  if (ignoresEdits(secret) !== 'never') return [];
  const problem = retyped(old, secret) ?? rewritten(old, secret);
  if (!problem) return [remade(old, secret) ?? []].flat();
  const outcome = secret.conduct.applied
    ? 'The API server refuses the update.'
    : 'The Secret keeps what it holds and stops being updated.';
  return [
    {
      ...problem,
      effect: secret.conduct.applied ? 'refused' : 'fails',
      message: `${problem.message} ${outcome}`,
      advice: 'Give the Secret a new name and move what uses it, or delete the live Secret when this merges.',
    },
  ];
}

/** An operator that gets round the fixed type by deleting the Secret leaves a gap. */
function remade(old: Writer, secret: Writer): Problem | undefined {
  const { output, resource, conduct, type } = secret;
  if (!output.type || !old.type || !type || old.type === type) return undefined;
  if (secret.certainly(conduct.retypes) !== 'always') return undefined;
  return {
    site: resource.siteOf(secret.pathOf(output.type)),
    severity: 'notice',
    effect: 'deleted',
    message: `The type of ${secret.title} changes, so the operator deletes it and makes it again. A pod that starts in between has to wait.`,
  };
}

function retyped(old: Writer, secret: Writer): Problem | undefined {
  const { output, resource, conduct } = secret;
  const [was, is] = [old.type, secret.type];
  if (!output.type || !was || !is || was === is) return undefined;
  const path = secret.pathOf(output.type);
  const recreates = secret.certainly(conduct.retypes);
  if (recreates === 'always' || (output.keepsTypeWhenUnset && lacks(resource.value, ...path))) return undefined;
  // A Secret that the resource did not create may have had that type all along.
  const isDoubt =
    recreates === 'sometimes' || conduct.needsMount || (!conduct.applied && conduct.existing === 'merges');
  return {
    site: resource.siteOf(path),
    severity: isDoubt ? 'warning' : 'error',
    message: `The type of ${secret.title} changes from \`${was}\` to \`${is}\`, which no live Secret allows.`,
  };
}

function rewritten(old: Writer, secret: Writer): Problem | undefined {
  const { immutable } = secret.output;
  if (!immutable || valueAt(old.body, ...immutable.field) !== true) return undefined;
  const site = secret.resource.siteOf(secret.pathOf(immutable.field), 'key');
  const flag = valueAt(secret.body, ...immutable.field);
  if (secret.conduct.applied && (flag === false || lacks(secret.body, ...immutable.field))) {
    return {
      site,
      message: `The change unsets \`immutable\` on ${secret.title}, which cannot be undone on a live Secret.`,
    };
  }
  const [was, is] = [old, secret].map(({ body }) => immutable.contentOf?.(body));
  const changed = secret.conduct.applied ? differs(was, withLingering(old, was, is)) : changeOfData(old, secret);
  if (changed === 'never') return undefined;
  const severity = changed === 'always' ? 'error' : 'warning';
  return {
    site,
    severity,
    message: `The data of ${secret.title} ${changed === 'always' ? 'changes' : 'may change'}, but it is immutable.`,
  };
}

/** Taking out a key that stays live anyway changes nothing. */
function withLingering(
  { output, body }: Writer,
  earlier: Value | undefined,
  content: Value | undefined,
): Value | undefined {
  if (!isMapping(content)) return content;
  const lingering = (output.lingeringKeys?.(body) ?? []).map((key) => [key, valueAt(earlier, key) ?? null] as const);
  return { ...Object.fromEntries(lingering), ...content };
}
