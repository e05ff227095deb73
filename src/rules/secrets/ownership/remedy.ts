import { lastApplied } from '../../../secrets/parts';
import type { Writer } from '../../../secrets/writer';
import type { Edit, Fix } from '../../../manifests/edit';
import { isMapping, mappingAt, mayGrow, type Path, textAt, Unknown, valueAt } from '../../../manifests/value';
import type { Problem } from '../../rule';
import { releaseNotesOf } from '../../upgrades/notes';
import { compareOptions, optionsIn, syncOptions } from '../../../deploy/lifecycle';
import { trackingId, trackingLabelsOf } from './tracking';
import type { OwnershipVerdict } from './verdict';

const parts = ['labels', 'annotations'] as const;
const toolKeys = /^(?:applyset\.kubernetes\.io\/|kustomize\.toolkit\.fluxcd\.io\/(?:name|namespace|checksum)$)/;
const guards = [
  [syncOptions, 'Prune=false'],
  [compareOptions, 'IgnoreExtraneous'],
] as const;

/** The first of these that applies: take the key off, stop the copying, or tell Argo CD to leave the Secret alone. */
export function remedyFor(secret: Writer, { exposure: { stated } }: OwnershipVerdict): Pick<Problem, 'advice' | 'fix'> {
  const { resource, output, conduct } = secret;
  if (stated?.viaHelper) return { advice: `List the labels that the Secret needs, without \`${stated.key}\`.` };
  if (stated) {
    const edits: Edit[] = [{ op: 'remove', site: resource.siteOf(stated.path) }];
    const description = `Remove \`${stated.key}\` from the Secret's metadata.`;
    return { advice: description, fix: fixOf(secret, description, edits, []) };
  }
  if (output.stopCopying && output.metadata) {
    const path = secret.pathOf(output.metadata);
    return {
      advice: `Add \`${path.join('.')}\` with the labels and annotations that the Secret should have, or \`{}\`. That stops the copying.`,
      fix: withOwnMetadata(secret, path),
    };
  }
  const { tool } = resource.target.gitops;
  if (tool && tool !== 'argocd') return { advice: 'Apply this resource without pruning, or prune by inventory.' };
  const upgrade = releaseNotesOf(resource.operator).remedies?.owner;
  const switchMethod = `${upgrade ? `${upgrade} Or switch` : 'Switch'} Argo CD (2.4.9 or later) to annotation tracking`;
  if (secret.certainly(conduct.copiesAnnotations) === 'never') return { advice: `${switchMethod}.` };
  return {
    advice: `${switchMethod}, or annotate the ${resource.kind} with \`Prune=false\` and \`IgnoreExtraneous\`. Removing the label in Git does not help: Argo CD adds it again.`,
    fix: withGuards(secret),
  };
}

function fixOf({ output, body }: Writer, action: string, edits: Edit[], cautions: readonly string[]): Fix {
  const regenerates = output.isGenerated?.(body)
    ? ['The edit causes a refresh, which draws new generated values.']
    : [];
  const all = [...regenerates, ...cautions];
  return { safety: all.length ? 'review' : 'safe', description: [action, ...all].join(' '), edits };
}

/** Spells out the user's own labels and annotations, which were copied until now. */
function withOwnMetadata(secret: Writer, path: Path): Fix | undefined {
  const { resource, output } = secret;
  const { document, target } = resource;
  const further = output.stopCopying?.(resource);
  const applied = parts.map((part) => valueAt(resource.value.metadata, part));
  if (!further || applied.some(mayGrow)) return undefined;

  const tracking = new Set([trackingId, lastApplied, ...trackingLabelsOf(target.gitops)]);
  const edits: Edit[] = [];
  const cautions = new Set(further.cautions);
  for (const [index, part] of parts.entries()) {
    const written = mappingAt(document.value, 'metadata', part);
    for (const [key, value] of Object.entries(mappingAt(applied[index]))) {
      if (tracking.has(key) || toolKeys.test(key)) continue;
      if (written[key] !== value)
        cautions.add('Labels and annotations that an overlay sets no longer reach the Secret.');
      if (textAt(written, key)?.includes('{{')) cautions.add(`The value of \`${key}\` is now read as a template.`);
      if (written[key] == null) continue;
      edits.push({ op: 'copy', site: { document, path: ['metadata', part, key] }, to: [...path, part, key] });
    }
  }
  if (!edits.length) edits.push({ op: 'set', site: { document, path }, value: {} });
  const action = `Add \`${path.join('.')}\` with the resource's own labels and annotations, less the tracking keys.`;
  return fixOf(secret, action, [...edits, ...further.edits], [...cautions]);
}

function withGuards(secret: Writer): Fix | undefined {
  const { resource } = secret;
  const annotations = valueAt(resource.value.metadata, 'annotations');
  if (annotations != null && (!isMapping(annotations) || guards.some(([key]) => annotations[key] instanceof Unknown))) {
    return undefined;
  }
  const edits = guards.flatMap(([key, option]): Edit[] => {
    const options = optionsIn(textAt(annotations, key));
    if (options.includes(option)) return [];
    const value = [...options.filter((each) => each && !each.startsWith('Prune=')), option].join(',');
    return [{ op: 'set', site: resource.siteOf(['metadata', 'annotations', key]), value }];
  });
  if (!edits.length) return undefined;
  return fixOf(secret, 'Add `Prune=false` and `IgnoreExtraneous`, which are copied to the Secret.', edits, [
    `Argo CD then no longer prunes the ${resource.kind} either, and a Secret that exists has to be annotated once by hand.`,
  ]);
}
