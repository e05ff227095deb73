import { cached, groupBy, lazy, unique } from './collections';
import { type Context, readContext } from './context/context';
import { type Definitions, readDefinitions } from './context/definitions';
import type { Flaw, NotChecked } from './manifests/document';
import type { Item } from './manifests/kustomize/item';
import { type Built, Overlays } from './manifests/kustomize/overlays';
import { Manifest } from './manifests/manifest';
import { readerFor } from './manifests/read-file';
import type { Rendering } from './render/rendering';
import { Sources } from './manifests/sources';
import { unknownTypeOf } from './manifests/unknown-types';
import type { Operator } from './operators/operator';
import { Deployed, Resource } from './resource';
import { SecretKinds } from './secret-kinds';
import type { Settings } from './settings';
import { isCrdBundle } from './context/definitions/crd-files';
import { withoutExcluded } from './tree/exclusions';
import type { SourceFile, Tree } from './tree/source-file';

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
  const { operators, config, rendered } = settings;
  const { tree, notChecked: archives } = withoutExcluded(
    wholeTree,
    config.ignore && config.matcher(config.ignore),
    settings.scope,
  );
  const groupsAppliedEncrypted = new Set(operators.filter((each) => each.appliedEncrypted).flatMap(groupsOf));
  const sources = new Sources(tree, await readerFor(tree, { rendered, groupsAppliedEncrypted }), settings.scope);
  const overlays = new Overlays(sources, rendered);
  const context = await readContext(sources, overlays, settings);
  const definitions = await readDefinitions(sources, context, settings, overlays);

  const kinds = new SecretKinds(operators);
  const naming = rendered ? sources.scanned : sources.filesNaming((name) => kinds.resembles(name));
  const rendering =
    settings.render && !rendered
      ? await (await import('./render/rendering')).readRendering(sources, context, kinds, settings)
      : undefined;
  const files = unique([
    ...naming.filter((file) => !isCrdBundle(file)),
    ...overlays.generating,
    ...(rendering?.files ?? []),
  ]);
  const asWritten = (chosen: readonly SourceFile[]) => chosen.filter((file) => !rendering?.replaced.has(file));
  const built = overlays.build(asWritten(files), context.entryPoints, { wanted: kinds.mayBe });
  const resources: Resource[] = [];
  const others: Manifest[] = [];
  for (const manifest of built.manifests) {
    const operator = kinds.operatorOf(manifest);
    if (!operator) others.push(manifest);
    else for (const place of context.deploymentsOf(manifest)) resources.push(new Resource(manifest, place, operator));
  }
  for (const printed of rendering?.deployed(files) ?? []) {
    const operator = kinds.operatorOf(printed);
    if (!operator) others.push(printed);
    else resources.push(new Resource(printed, printed.deployment, operator));
  }

  const isSecret = ({ document, value }: Item) => kinds.operatorOf(new Manifest(document, value));
  const notChecked = [
    ...sources.scanned.flatMap(({ path, unreadable }) => (unreadable ? { file: path, reason: unreadable } : [])),
    ...asWritten(files).flatMap((file) => sources.read(file).notChecked.map((reason) => ({ file: file.path, reason }))),
    ...others.flatMap((manifest) => unknownTypeOf(manifest, kinds)),
    ...(rendering?.notChecked ?? []),
    ...built.skipped.flatMap(({ site, reason, affected }) =>
      !affected.length || affected.some(isSecret) ? { file: site.document.file.path, reason } : [],
    ),
    ...overlays.notChecked,
    ...context.notChecked,
    ...archives,
    ...(settings.cluster?.notChecked ?? []),
  ];
  const byOperator = lazy(() => groupBy(resources, ({ operator }) => operator.id));
  const flaws = lazy(() => files.flatMap((file) => sources.read(file).flaws));
  const flawsByRule = new Map<string, Flaw[]>();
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
    flawsFor: (rule) => cached(flawsByRule, rule, () => flaws().filter((flaw) => flaw.rule === rule)),
    deployed: (chosen) =>
      overlays
        .build(asWritten(chosen), context.entryPoints, { along: overlays.renamedSecrets() })
        .manifests.flatMap((manifest) => context.deploymentsOf(manifest).map((place) => new Deployed(manifest, place)))
        .concat(rendering?.deployed(chosen) ?? []),
    skip: (entry) => void notChecked.push(entry),
  };
}

const groupsOf = (operator: Operator): string[] => Object.keys(operator.kinds);
