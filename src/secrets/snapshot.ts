import { groupBy, lazy, unique } from '../util/collections';
import { type Context, readContext } from '../deploy/targets';
import { type Definitions, readDefinitions } from '../releases/definitions';
import type { Flaw, NotChecked } from '../manifests/document';
import { type Built, Overlays } from '../manifests/kustomize/overlays';
import { Manifest } from '../manifests/manifest';
import { readerFor } from '../manifests/read-file';
import type { Rendering } from '../render/rendering';
import { Sources } from '../manifests/sources';
import { unknownTypeOf } from './unknown-types';
import type { Operator } from '../catalog/operator';
import { Deployed, Resource } from '../releases/resource';
import { SecretKinds } from '../catalog/secret-kinds';
import type { Settings } from '../deploy/settings';
import { isCrdBundle } from '../releases/definitions/crd-files';
import { withoutExcluded } from '../tree/exclusions';
import type { SourceFile, Tree } from '../tree/source-file';

/** One revision of the repository, read. Base and head are each one of these. */
export interface Snapshot {
  readonly settings: Settings;
  readonly sources: Sources;
  readonly overlays: Overlays;
  readonly context: Context;
  readonly definitions: Definitions;
  readonly kinds: SecretKinds;
  /** The files that name a secret kind, or nearly. */
  readonly files: readonly SourceFile[];
  readonly resources: readonly Resource[];
  /** The other manifests in those files that may be meant as secret resources: near misses, and those without a type. */
  readonly others: readonly Manifest[];
  /** What Kustomize did to them. */
  readonly built: Built;
  /** What Helm printed, with `--render`. */
  readonly rendering: Rendering | undefined;
  readonly notChecked: readonly NotChecked[];
  resourcesOf(operatorId: string): readonly Resource[];
  /** What the readers noted in `files` for one rule. */
  flawsFor(rule: string): readonly Flaw[];
  /** The manifests of any kind in these files, as deployed. Parses them, so narrow the files first. */
  deployed(files: readonly SourceFile[]): Deployed[];
  /** For a rule to say what it could not check. */
  skip(entry: NotChecked): void;
}

export async function readSnapshot(wholeTree: Tree, settings: Settings): Promise<Snapshot> {
  const { operators, config, rendered, scope } = settings;
  const { tree, notChecked: archives } = withoutExcluded(
    wholeTree,
    config.ignore && config.matcher(config.ignore),
    scope,
  );
  const groupsAppliedEncrypted = new Set(operators.filter((each) => each.appliedEncrypted).flatMap(groupsOf));
  const sources = new Sources(tree, await readerFor(tree, { rendered, groupsAppliedEncrypted }), scope);
  const overlays = new Overlays(sources, rendered);
  const context = await readContext(sources, overlays, settings);
  const definitions = await readDefinitions(sources, context, settings, overlays);
  const kinds = new SecretKinds(operators);
  const rendering =
    settings.render && !rendered
      ? await (await import('../render/rendering')).readRendering(sources, context, kinds, settings)
      : undefined;

  const naming = rendered ? sources.scanned : sources.filesNaming((name) => kinds.resembles(name));
  const files = unique([
    ...naming.filter((file) => !isCrdBundle(file)),
    ...overlays.generating,
    ...(rendering?.files ?? []),
  ]);
  const asWritten = (chosen: readonly SourceFile[]) =>
    rendering ? chosen.filter((file) => !rendering.replaced.has(file)) : chosen;
  const built = overlays.build(asWritten(files), context.entryPoints, { wanted: kinds.mayBe });
  const { resources, others } = sortOut([...built.manifests, ...(rendering?.deployed(files) ?? [])], kinds, context);

  const notChecked = [
    ...unreadIn(sources, asWritten(files)),
    ...others.flatMap((manifest) => unknownTypeOf(manifest, kinds)),
    ...(rendering?.notChecked ?? []),
    ...unbuiltIn(built, kinds),
    ...overlays.notChecked,
    ...context.notChecked,
    ...archives,
    ...(settings.cluster?.notChecked ?? []),
  ];
  const byOperator = lazy(() => groupBy(resources, ({ operator }) => operator.id));
  const flawsByRule = lazy(() =>
    groupBy(
      files.flatMap((file) => sources.read(file).flaws),
      ({ rule }) => rule,
    ),
  );
  return {
    settings,
    sources,
    overlays,
    context,
    definitions,
    kinds,
    files,
    resources,
    others,
    built,
    rendering,
    // CRDs are read as rules ask for them.
    get notChecked() {
      return [...notChecked, ...definitions.notChecked];
    },
    resourcesOf: (operatorId) => byOperator().get(operatorId) ?? [],
    flawsFor: (rule) => flawsByRule().get(rule) ?? [],
    deployed: (chosen) =>
      overlays
        .build(asWritten(chosen), context.entryPoints, { along: overlays.renamedSecrets() })
        .manifests.flatMap((manifest) => context.deploymentsOf(manifest).map((place) => new Deployed(manifest, place)))
        .concat(rendering?.deployed(chosen) ?? []),
    skip: (entry) => void notChecked.push(entry),
  };
}

const groupsOf = (operator: Operator): string[] => Object.keys(operator.kinds);

function sortOut(manifests: readonly Manifest[], kinds: SecretKinds, context: Context) {
  const resources: Resource[] = [];
  const others: Manifest[] = [];
  for (const manifest of manifests) {
    const operator = kinds.operatorOf(manifest);
    if (!operator) others.push(manifest);
    // What Helm printed is for one install already.
    else if (manifest instanceof Deployed) resources.push(new Resource(manifest, manifest.deployment, operator));
    else for (const place of context.deploymentsOf(manifest)) resources.push(new Resource(manifest, place, operator));
  }
  return { resources, others };
}

function unreadIn(sources: Sources, parsed: readonly SourceFile[]): NotChecked[] {
  const entries: NotChecked[] = [];
  for (const { path, unreadable } of sources.scanned) if (unreadable) entries.push({ file: path, reason: unreadable });
  for (const file of parsed)
    for (const reason of sources.read(file).notChecked) entries.push({ file: file.path, reason });
  return entries;
}

/** What Kustomize left undone, unless that only concerns other kinds. */
const unbuiltIn = ({ skipped }: Built, kinds: SecretKinds): NotChecked[] =>
  skipped
    .filter(
      ({ affected }) =>
        !affected.length || affected.some(({ document, value }) => kinds.operatorOf(new Manifest(document, value))),
    )
    .map(({ site, reason }) => ({ file: site.document.file.path, reason }));
