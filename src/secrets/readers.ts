import type { Reference } from './behaviour';
import { cached, unique } from '../util/collections';
import type { Value } from '../manifests/value';
import { type Deployed, Resource } from '../releases/resource';
import type { Snapshot } from './snapshot';
import { directoryOf } from '../tree/paths';
import type { SourceFile } from '../tree/source-file';
import { namespaceOf } from '../rules/secrets/placement';
import { nameKey } from '../rules/secrets/writers';
import { referencesIn } from './references';

/** One reference, in one place where its manifest is deployed. */
export interface Use {
  readonly consumer: Deployed;
  readonly reference: Reference;
  /** Where it looks. Undefined when that is not known. */
  readonly namespace: Value | undefined;
}

/** Who refers to some names. Both are by `nameKey`. */
export interface Uses {
  readonly uses: ReadonlyMap<string, readonly Use[]>;
  /** The manifests that cause a Secret without being a secret resource. */
  readonly causes: ReadonlyMap<string, readonly Deployed[]>;
}

/** Past this many names, reading every file is quicker than searching for them. */
const mostNamesSearched = 200;
const workloadKind = /^(?:Pod|Deployment|StatefulSet|DaemonSet|ReplicaSet|Job|CronJob|Rollout|Ingress|HelmRelease)$/;

/** Searches the whole tree, so it is for the few names that a change or a rule puts in doubt. */
export function usesOf(names: ReadonlySet<string>, snapshot: Snapshot): Uses {
  const { kinds, settings } = snapshot;
  const uses = new Map<string, Use[]>();
  const causes = new Map<string, Deployed[]>();
  for (const consumer of names.size ? snapshot.deployed(filesFor(names, snapshot)) : []) {
    const operator = kinds.operatorOf(consumer);
    const references = operator
      ? (operator.behaviour.references?.(new Resource(consumer, consumer.deployment, operator)) ?? [])
      : referencesIn(consumer, settings.operators);
    for (const reference of references) {
      const name = nameKey(reference.name);
      if (name === undefined || !names.has(name)) continue;
      const isClusterWide = operator?.behaviour.clusterScoped?.includes(consumer.kind);
      const namespace = reference.namespace || (isClusterWide ? undefined : namespaceOf(consumer));
      cached(uses, name, () => []).push({ consumer, reference, namespace });
    }
    for (const name of settings.operators.flatMap(({ behaviour }) => behaviour.impliedSecrets?.(consumer) ?? [])) {
      cached(causes, name, () => []).push(consumer);
    }
  }
  return { uses, causes };
}

/** The files that spell a name, and the workloads that a patch which spells it may apply to. */
function filesFor(names: ReadonlySet<string>, { sources, overlays, files }: Snapshot): readonly SourceFile[] {
  if (names.size > mostNamesSearched) return sources.scanned;
  const escaped = [...names].map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  const found = sources.filesContaining(new RegExp(`(?<![\\w.-])(?:${escaped.join('|')})(?![\\w.-])`));
  const paths = new Set(found.map(({ path }) => path));
  const directories = new Set(
    overlays.files.filter((file) => paths.has(file.path)).map(({ path }) => directoryOf(path)),
  );
  for (const { directory, inputs, fields } of overlays.kustomizations.values()) {
    // An affix makes a name that no file spells.
    if (fields.namePrefix || fields.nameSuffix || inputs.some((path) => paths.has(path))) directories.add(directory);
  }
  if (!directories.size) return found;
  const reached = new Set([...directories].flatMap((directory) => [directory, ...overlays.including(directory)]));
  const patchable = [...sources.filesNaming((name) => workloadKind.test(name)), ...files];
  return unique([
    ...found,
    ...patchable.filter(({ path }) => overlays.including(path).some((each) => reached.has(each))),
  ]);
}
