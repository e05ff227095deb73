import { lacks } from '../../manifests/value';
import { code } from '../../schema/describe';
import { serviceAccountName, serviceAccountType } from '../../secrets/validity';
import { keysNeededBy } from '../../secrets/parts';
import type { Snapshot } from '../../secrets/snapshot';
import { type Writer, writersOf } from '../../secrets/writer';
import { listed } from '../../util/words';
import type { Rule } from '../rule';
import { ignoresEdits } from './edits';
import { mayState } from './metadata-not-copied';

export const typeNeedsKeys: Rule = {
  id: 'type-needs-keys',
  summary: 'An operator is asked for a typed Secret without the keys that the type needs',
  severity: 'error',
  effect: 'fails',
  resource(resource, report, snapshot) {
    for (const secret of writersOf(resource)) {
      const { conduct, output, statedType } = secret;
      // The API server's own check covers a plain Secret.
      if (conduct.applied || conduct.undecided || !output.type || !statedType) continue;
      const missing = missingFor(statedType, secret) ?? missingAnnotation(statedType, secret);
      if (!missing || mergesIntoAnother(secret, snapshot)) continue;
      report({
        site: resource.siteOf(secret.pathOf(output.type)),
        severity: conduct.existing === 'merges' ? 'warning' : 'error',
        message: `Type \`${statedType}\` needs ${missing}, which ${resource.title} does not write. The operator cannot create ${secret.title}.`,
        advice: 'Write what the type needs, under exactly that name.',
      });
    }
  },
  change({ edited }, report) {
    for (const { before, after } of edited) {
      for (const secret of writersOf(after)) {
        const { output, conduct, name } = secret;
        if (!output.keepsTypeWhenUnset || !output.type || conduct.existing === 'merges') continue;
        const path = secret.pathOf(output.type);
        const kept = writersOf(before).find((old) => name && old.name === name)?.statedType;
        const missing = kept && lacks(after.value, ...path) && missingFor(kept, secret);
        if (!missing || ignoresEdits(secret) === 'always') continue;
        report({
          subject: after,
          site: after.siteOf(path),
          message: `The live ${secret.title} keeps its type \`${kept}\`, which needs ${missing}. ${after.title} no longer writes that, so it fails to sync.`,
          advice: 'Give the Secret a new name and move what uses it, or delete the live Secret when this merges.',
        });
      }
    }
  },
};

function missingFor(type: string, secret: Writer): string | undefined {
  const needed = keysNeededBy.get(type);
  if (!needed) return undefined;
  const { names, complete } = secret.keys;
  const missing = needed.filter((choices) => !choices.some((key) => names.includes(key)));
  if (!complete || !names.length || !missing.length) return undefined;
  return listed(missing.map((choices) => choices.map(code).join(' or ')));
}

function missingAnnotation(type: string, secret: Writer): string | undefined {
  const { resource, conduct, output } = secret;
  if (type !== serviceAccountType || resource.partial || conduct.needsExisting || !output.metadata) return undefined;
  const mayArrive = conduct.copiesAnnotations || mayState(secret, 'annotations', serviceAccountName);
  return mayArrive ? undefined : `the annotation ${code(serviceAccountName)}`;
}

/** What it leaves out is then the other writer's to bring. */
const mergesIntoAnother = (secret: Writer, { graph }: Snapshot): boolean =>
  graph
    .resolve({ from: secret.resource, kind: 'Secret', name: secret.writtenName, namespace: secret.namespace })
    .writers.some(
      (other) => other.resource.document !== secret.resource.document && secret.treatmentOf(other) === 'merges',
    );
