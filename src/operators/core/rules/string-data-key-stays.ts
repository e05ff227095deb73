import { isIn } from '../../../catalog/releases';
import { writersOf } from '../../../secrets/writer';
import { isKeyName, shownKey } from '../../../manifests/field-names';
import { textAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import type { Rule } from '../../../rules/rule';
import { optionsIn, syncOptions } from '../../../deploy/lifecycle';
import { isPatch } from '../../../deploy/deployed';
import { listed, shellWord } from '../../../util/words';

export const stringDataKeyStays: Rule = {
  id: 'string-data-key-stays',
  summary: 'A key that is removed from stringData stays in the live Secret',
  severity: 'warning',
  effect: 'wrong',
  change({ edited }, report) {
    for (const { before, after } of edited) {
      if (after.kind !== 'Secret' || isPatch(after) || isReplaced(after) || isConverted(after)) continue;
      const [[old], [secret]] = [writersOf(before), writersOf(after)];
      const kept = secret?.output.keys?.(secret.body, secret);
      if (!old || !kept?.complete) continue;
      const remaining = new Set(kept.names);
      const keys = old.output.lingeringKeys?.(old.body).filter((key) => !remaining.has(key)) ?? [];
      if (!keys.length) continue;
      const [them, stay] = keys.length > 1 ? ['them', 'they stay'] : ['it', 'it stays'];
      report({
        subject: after,
        site: after.siteOf(['stringData'], 'key'),
        message: `The change removes ${listed(keys.map(shownKey))} from the \`stringData\` of ${after.title}, but ${stay} in the live Secret: an apply removes only keys that were under \`data\`.`,
        advice: `Once nothing reads ${them} and you have a copy, remove ${them} from the live Secret, and use \`data\` from then on.`,
        command: keys.every(isKeyName) ? removalCommand(after, keys) : undefined,
      });
    }
  },
};

/** Argo CD sends the whole object in place of a patch. */
const isReplaced = ({ value, target }: Resource): boolean =>
  [...optionsIn(textAt(value, 'metadata', 'annotations', syncOptions)), ...(target.gitops.syncOptions ?? [])].includes(
    'Replace=true',
  );

/** From 0.21.1 Flux's kustomize-controller moves `stringData` into `data` before it applies. */
const isConverted = ({ target: { gitops } }: Resource): boolean =>
  gitops.tool === 'flux' && !(gitops.version && isIn(gitops.version, '<0.21.1'));

function removalCommand({ name, appliedNamespace }: Resource, keys: readonly string[]): string | undefined {
  const patch = JSON.stringify({ data: Object.fromEntries(keys.map((key) => [key, null])) });
  const scope = appliedNamespace ? ['--namespace', appliedNamespace] : [];
  return (
    name && ['kubectl', 'patch', 'secret', name, ...scope, '--type', 'merge', '--patch', patch].map(shellWord).join(' ')
  );
}
