import type { StoredValue } from '../../catalog/upstream';
import { fieldName, lacks, type Path, valueAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import { shellWord } from '../../util/words';
import type { Problem, Rule } from '../rule';
import { anchorOf, isDerived, kubectlTarget, liveIn, liveTitleOf } from './live';

/** The stored values of a live object that some release fails on, each with its field. */
export const storedValuesIn = ({ operator, kind, value }: Resource): { stored: StoredValue; field: Path }[] =>
  (operator.upstream?.storedValues ?? []).flatMap((stored) => {
    const field = stored.fields[kind];
    return field && valueAt(value, ...field) === stored.value ? { stored, field } : [];
  });

export const storedValueUnsupported: Rule = {
  id: 'stored-value-unsupported',
  summary: 'A live object holds an old default, such as `engineVersion: v1`, that the release fails on',
  severity: 'error',
  effect: 'fails',
  tree(snapshot, report) {
    const live = liveIn(snapshot);
    if (!live) return;
    for (const object of live.resources) {
      for (const { stored, field } of storedValuesIn(object)) {
        if (isDerived(object)) continue;
        const manifests = live.manifestsOf(object);
        const parent = field.slice(0, -1);
        // A manifest that sets the field, or drops what holds it, replaces the stored value.
        const silent = manifests.filter(({ value }) => lacks(value, ...field) && !lacks(value, ...parent));
        for (const subject of manifests.length ? silent : [object]) {
          const certainty = subject.runs(`>=${stored.failsFrom}`);
          if (certainty === 'never') continue;
          report({
            ...problemOf(object, stored, field, subject !== object),
            subject,
            site: subject === object ? anchorOf(object, snapshot) : subject.siteOf(parent, 'key'),
            severity: certainty === 'always' ? 'error' : 'warning',
          });
        }
      }
    }
  },
};

function problemOf(object: Resource, stored: StoredValue, field: Path, isInGit: boolean): Omit<Problem, 'site'> {
  const setting = (value: string) => `\`${field.at(-1)}: ${value}\``;
  const outcome = `From ${object.operator.title} ${stored.failsFrom}, ${stored.consequence}.`;
  const patch = JSON.stringify(field.reduceRight<unknown>((value, step) => ({ [step]: value }), stored.successor));
  return {
    key: `${liveTitleOf(object)} ${fieldName(field)}`,
    cause: `The cluster stores ${setting(stored.value)}, which applying a manifest without that field leaves in place. ${outcome}`,
    message: `The live ${liveTitleOf(object)} stores ${setting(stored.value)}${isInGit ? ', which applying this manifest leaves in place' : ' and is not in Git'}. ${outcome}`,
    advice: `Set ${setting(stored.successor)} before the upgrade. ${stored.caution}`,
    command: isInGit ? undefined : `kubectl patch ${kubectlTarget(object)} --type=merge -p ${shellWord(patch)}`,
  };
}
