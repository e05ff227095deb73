import type { Conduct, Output } from '../../../secrets/behaviour';
import { ownName, undecided } from '../../../secrets/parts';
import type { Edit } from '../../../manifests/edit';
import {
  isMapping,
  isOpen,
  lacks,
  type Mapping,
  type Path,
  textAt,
  type Value,
  valueAt,
} from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { isBlank, isPinnedIn } from '../../../rules/fields';
import { generatorIndexIn } from '../generators';
import { whenFrozen } from '../refresh';
import { namespacesOf } from '../selectors';
import { innerSpec, pathIn, specOf } from '../spec';
import { keysOf } from './keys';

const unowned = { recreates: true, yieldsToOwner: '>=0.11.0' };
const byCreationPolicy: Readonly<Record<string, Conduct>> = {
  Owner: {
    existing: 'adopts',
    owned: true,
    recreates: true,
    deletedWithResource: true,
    deletedWhenRetargeted: '>=0.9.3',
  },
  Orphan: { ...unowned, existing: 'replaces' },
  Merge: { ...unowned, existing: 'merges', needsExisting: true, recreates: false },
  CreateOrMerge: { ...unowned, existing: 'merges' },
};
const conducts = new Map(
  Object.entries(byCreationPolicy).map(([policy, plain]) => [
    policy,
    { plain, copying: { ...plain, copiesLabels: true, copiesAnnotations: true } },
  ]),
);

const neverRefreshes = (spec: Value | undefined): boolean =>
  textAt(spec, 'refreshPolicy') === 'CreatedOnce' || /^(?:0+[hms]?)+$/.test(textAt(spec, 'refreshInterval') ?? '');

const noTarget: Mapping = {};

function conductOf(spec: Value | undefined, passesOwnMetadata: boolean): Conduct | undefined {
  if (!isMapping(spec)) return undecided;
  const target = spec.target ?? noTarget;
  if (!isMapping(target)) return undecided;
  if (target.manifest && (valueAt(target.manifest, 'kind') ?? 'Secret') !== 'Secret') return undefined;
  const isWhole = !isOpen(target) && (target !== noTarget || !isOpen(spec));
  const policy = target.creationPolicy ?? (isWhole ? 'Owner' : undefined);
  if (policy === 'None') return undefined;
  const known = typeof policy === 'string' && conducts.get(policy);
  if (!known) return undecided;
  const conduct = passesOwnMetadata && isWhole && target.template == null ? known.copying : known.plain;
  if (policy === 'Owner' || !neverRefreshes(spec)) return conduct;
  return { ...conduct, writesOnce: true, recreates: policy === 'Orphan' ? '<0.18.1' : conduct.recreates };
}

function stopCopying(resource: Resource): ReturnType<NonNullable<Output['stopCopying']>> {
  // With a template that has no data, these releases write an empty Secret.
  if (resource.runs('<0.3.6') === 'always') return undefined;
  const { spec } = resource.value;
  const edits: Edit[] = [];
  if (resource.version === 'v1alpha1' && !isPinnedIn(resource, '<0.4.3')) {
    edits.push({
      op: 'set',
      site: { document: resource.document, path: ['spec', 'target', 'template', 'engineVersion'] },
      value: 'v2',
    });
  }
  const keepsOldLabel =
    neverRefreshes(spec) || valueAt(spec, 'target', 'immutable') === true || isPinnedIn(resource, '<0.9.10');
  const setsType = textAt(spec, 'target', 'creationPolicy') !== 'Orphan' && isPinnedIn(resource, '<0.11.0');
  const cautions = [
    keepsOldLabel && 'The live Secret may keep the label that it has: remove that by hand.',
    setsType && "Before 0.11.0 a template also sets the Secret's type: add `type` unless it is Opaque.",
  ];
  return { edits, cautions: cautions.filter((caution) => caution !== false) };
}

/** `shouldRefresh` in pkg/controllers/externalsecret: a new generation, label or annotation causes a sync. */
function nextSyncOf(resource: Resource, isEdited: (...fields: Path[]) => boolean) {
  const metadata = resource.kind === 'ExternalSecret' ? ['metadata'] : ['spec', 'externalSecretMetadata'];
  if (isEdited(pathIn(resource), [...metadata, 'labels'], [...metadata, 'annotations'])) return 'now';
  return specOf(resource).refreshPolicy === 'OnChange' ? 'never' : 'later';
}

/** The fields of an ExternalSecret's spec, wherever that spec is. */
function targetAt(at: Path) {
  const specIn = (body: Value) => valueAt(body, ...at);
  return {
    type: [...at, 'target', 'template', 'type'],
    keepsTypeWhenUnset: true,
    ignoresEdits: whenFrozen,
    keys: (_, writer) => keysOf(writer, at),
    immutable: { field: [...at, 'target', 'immutable'] },
    nextSync: (writer, isEdited) => nextSyncOf(writer.resource, isEdited),
    isGenerated: (body) => generatorIndexIn(specIn(body)) >= 0,
  } satisfies Partial<Output>;
}

const targetName: Path = ['spec', 'target', 'name'];

export const externalSecretOutput: Output = {
  ...targetAt(['spec']),
  name: (body) => (isBlank(body, ...targetName) ? ownName : targetName),
  metadata: ['spec', 'target', 'template', 'metadata'],
  conduct: (body) => conductOf(valueAt(body, 'spec'), true),
  stopCopying,
};

const innerTemplate: Path = [...innerSpec, 'target', 'template'];
const innerNames: Path[] = [
  [...innerSpec, 'target', 'name'],
  ['spec', 'externalSecretName'],
];

export const clusterExternalSecretOutput: Output = {
  ...targetAt(innerSpec),
  name: (body) => innerNames.find((path) => !isBlank(body, ...path)) ?? ownName,
  metadata: (body) =>
    lacks(body, ...innerTemplate) ? ['spec', 'externalSecretMetadata'] : [...innerTemplate, 'metadata'],
  namespaces: (body) => namespacesOf(valueAt(body, 'spec')),
  conduct: (body) => conductOf(valueAt(body, ...innerSpec), false),
};
