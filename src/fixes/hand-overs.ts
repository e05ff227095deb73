import type { HandOver } from '../conversions/conversion';
import type { DocumentVariants } from '../conversions/convert';
import { isEncrypted } from '../conversions/encrypted';
import { handOver } from '../conversions/hand-over';
import { spelled } from '../conversions/operations';
import type { Route } from '../conversions/route';
import type { Document } from '../manifests/document';
import { Declined, type Edit } from '../manifests/edit';
import type { Item } from '../manifests/kustomize/item';
import type { Selection } from '../manifests/kustomize/step';
import { type Mapping, textAt } from '../manifests/value';
import { project } from '../util/project';
import type { Migration } from './migrations';
import { rebuildSelection } from './references/rebuilt-patches';
import { schemaComments } from './references/schema-comments';
import { yamlOf } from './text/spelling';

/** Gives the edits of all the patches that reach a resource, from a function that follows one. */
export type PatchFollower = (follow: (selection: Selection, item: Item) => Edit[]) => Edit[];

/** The conversion of one document for another operator. Undefined when only stores are asked for, and it needs none. */
export function handOverOf(
  key: string,
  variants: DocumentVariants,
  route: Route,
  plan: HandOver,
  followPatches: PatchFollower,
): Migration | undefined {
  const [{ document, file, title }] = variants;
  const { edits, replacements, doubts, store, amendments, successors, translate } = handOver(variants, route, plan);
  const stores = store ? [{ ...store, site: { document, path: [] } }] : [];
  const common = { key, safety: 'review', subjects: variants, stores, handOver: plan } as const;
  if (route.request.storesOnly) {
    if (!store) return undefined;
    const description = `Writes ${textAt(store.value, 'kind')} ${textAt(store.value, 'metadata', 'name')} for ${title}.`;
    const nothing = { edits: [], amendments: [], routes: new Map(), successors: new Map(), expected: new Map() };
    return { ...common, ...nothing, deeds: [{ file, description, doubts: store.doubts }] };
  }

  const description = `Converts ${title} to ${route.kind} in \`${route.apiVersion}\`.`;
  return {
    ...common,
    deeds: [{ file, description, doubts: [warningFor(variants, route, plan), ...doubts] }],
    edits: [
      ...(replacements.length
        ? [replacing(document, replacements, route)]
        : [...edits, ...schemaComments(document, route)]),
      ...followPatches((selection, item) => rebuildSelection(selection, item, route, translate)),
    ],
    amendments,
    successors,
    expected: new Map(variants.map((variant) => [variant, undefined])),
    routes: new Map(variants.map((variant) => [variant, route])),
    reencrypts: replacements.length > 0,
  };
}

const warningFor = ([{ operator }]: DocumentVariants, { releases }: Route, { successor, askedAs }: HandOver): string =>
  `Pruning the old resource deletes its Secret, so hand that over before you merge. For the steps, run \`${project.name} guide ${successor} --from ${askedAs ?? operator.id} --to ${releases.join()}\` on the unconverted files.`;

function replacing({ file, yaml, form }: Document, values: readonly Mapping[], { snapshot, fromKind }: Route): Edit {
  if (!yaml || yaml.prefix.length || form !== 'plain' || /^\s*[[{]/.test(yaml.text))
    throw new Declined('it is not a YAML document of its own, so it cannot be replaced');
  if (
    isEncrypted(file) &&
    snapshot.sources.read(file).documents.some(({ value }) => textAt(value, 'kind') !== fromKind)
  )
    throw new Declined('SOPS signs it together with objects of other kinds: move those to a file of their own');
  const text = `${yaml.text.startsWith('---') ? '---\n' : ''}${values.map((each) => `${yamlOf(spelled(each))}\n`).join('---\n')}`;
  const to = file.text.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
  return { op: 'retype', site: { file, offset: yaml.offset }, from: yaml.text, to };
}
