import { groupBy, uniqueBy } from '../../../util/collections';
import { mappingAt, type Path } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import type { Problem, Rule } from '../../../rules/rule';
import { isCertain } from '../../../deploy/deployed';
import type { Snapshot } from '../../../secrets/snapshot';
import {
  annotationNamed,
  type Binding,
  bindingOf,
  type BindingPart,
  bindingStatedIn,
  differenceOf,
  ownAnnotations,
} from '../binding';

/** One ciphertext in one SealedSecret. */
interface Sealing {
  readonly resource: Resource;
  readonly binding: Binding;
  readonly path: Path;
  readonly ciphertext: string;
}

const advice = 'Seal the values again with `kubeseal`, for the name, namespace and scope that they are applied with.';
const outcome = 'so the Secret is not created, or keeps its old values';

export const sealedIdentity: Rule = {
  id: 'sealed-identity',
  summary: 'Sealed ciphertext is applied under another name, namespace or scope than it was sealed for',
  severity: 'error',
  effect: 'fails',
  tree(snapshot, report, change) {
    const uses = usesIn(snapshot);
    const onBase = groupBy(change && uses.length ? usesIn(change.base) : [], ({ ciphertext }) => ciphertext);
    const problems = new Map<Resource, Problem | undefined>();
    const note = (use: Sealing, problem: Problem | undefined) =>
      problems.set(use.resource, problems.get(use.resource) ?? problem);

    for (const [ciphertext, sharing] of groupBy(uses, (use) => use.ciphertext)) {
      const earlier = uniqueBy(onBase.get(ciphertext) ?? [], ({ binding }) => JSON.stringify(binding));
      const moved = new Set(sharing.filter((use) => hasMoved(use, earlier)));
      const [original, ...copies] = sharing.filter((use) => !moved.has(use)).sort(likeliestFirst);
      for (const use of moved) note(use, original ? copied(use, original) : earlier[0] && rebound(use, earlier[0]));
      for (const use of copies) note(use, original && copied(use, original));
    }
    for (const use of uniqueBy(uses, ({ resource }) => resource)) {
      const problem = problems.get(use.resource) ?? unlikeItsFile(use);
      if (problem) report({ advice, ...problem, subject: use.resource, key: 'binding' });
    }
  },
};

function usesIn(snapshot: Snapshot): Sealing[] {
  return snapshot.resourcesOf('sealed-secrets').flatMap((resource) => {
    const binding = !isCertain(resource) || resource.document.form === 'embedded' ? undefined : bindingOf(resource);
    if (!binding) return [];
    const encrypted = Object.entries(mappingAt(resource.value, 'spec', 'encryptedData'));
    const { data } = mappingAt(resource.value, 'spec');
    return [
      ...encrypted.map(([key, value]) => ({ path: ['spec', 'encryptedData', key], value })),
      { path: ['spec', 'data'], value: data },
    ].flatMap(({ path, value }) =>
      typeof value === 'string' && isCiphertextLike(value) ? { resource, binding, path, ciphertext: value.trim() } : [],
    );
  });
}

/** Placeholders are alike everywhere, and prove nothing. */
const isCiphertextLike = (text: string): boolean => /^[A-Za-z\d+/]{16}/.test(text);

const templateOf = ({ resource, binding }: Sealing): Binding =>
  bindingStatedIn(resource, binding.scope, 'spec', 'template', 'metadata');
const asWritten = ({ resource, binding }: Sealing): Binding => bindingStatedIn(resource, binding.scope, 'metadata');

function hasMoved(use: Sealing, earlier: readonly Sealing[]): boolean {
  const template = templateOf(use);
  // Going back to what the untouched template says mends an earlier mistake.
  const mends = (old: Sealing) =>
    differenceOf(old.binding, templateOf(old)) &&
    !differenceOf(template, templateOf(old)) &&
    !differenceOf(use.binding, template);
  return earlier.length > 0 && earlier.every((old) => differenceOf(old.binding, use.binding) && !mends(old));
}

function likeliestFirst(a: Sealing, b: Sealing): number {
  const doubt = (use: Sealing) =>
    (differenceOf(use.binding, templateOf(use)) ? 2 : 0) + (differenceOf(use.binding, asWritten(use)) ? 1 : 0);
  const place = ({ resource }: Sealing) => `${resource.file}\0${resource.target.unit}`;
  return doubt(a) - doubt(b) || Number(place(a) > place(b)) - Number(place(a) < place(b));
}

function siteOf({ resource, binding }: Sealing, part: BindingPart) {
  if (part !== 'scope') return resource.siteOf(['metadata', part]);
  return resource.siteOf(
    binding.scope === 'strict' ? ['metadata', 'name'] : [...ownAnnotations, annotationNamed(binding.scope)],
  );
}

function rebound(use: Sealing, old: Sealing): Problem | undefined {
  const part = differenceOf(use.binding, old.binding);
  return (
    part && {
      site: siteOf(use, part),
      message:
        `The ${part} of ${use.resource.title} changes from \`${old.binding[part]}\` to \`${use.binding[part]}\`, and its ciphertext does not. ` +
        `Ciphertext is bound to the ${part} and will not decrypt, ${outcome}.`,
      related: [{ site: use.resource.siteOf(use.path, 'key'), message: 'This is sealed as before.' }],
    }
  );
}

function copied(use: Sealing, original: Sealing): Problem | undefined {
  const part = differenceOf(use.binding, original.binding);
  return (
    part && {
      site: siteOf(use, part),
      message:
        `${use.resource.title} has the ${part} \`${use.binding[part]}\`, and ciphertext that is also applied with the ${part} ` +
        `\`${original.binding[part]}\`. It decrypts under only one of them, and under the other the Secret is not written.`,
      related: [{ site: original.resource.siteOf(original.path, 'key'), message: 'The same ciphertext.' }],
    }
  );
}

/** Only a doubt: `kubeseal --raw` can seal for a name that the file does not show. */
function unlikeItsFile(use: Sealing): Problem | undefined {
  const [template, written] = [templateOf(use), asWritten(use)];
  const stated = {
    scope: use.binding.scope,
    name: template.name ?? written.name,
    namespace: template.namespace ?? written.namespace,
  };
  const part = differenceOf(use.binding, stated);
  return (
    part && {
      site: siteOf(use, part),
      message:
        `${use.resource.title} is applied with the ${part} \`${use.binding[part]}\`, but its ${template[part] ? 'template' : 'file'} says \`${stated[part]}\`. ` +
        `If it was sealed for that, it will not decrypt, ${outcome}.`,
      severity: 'warning',
      related: [{ site: use.resource.siteOf(use.path, 'key'), message: 'The ciphertext.' }],
    }
  );
}
