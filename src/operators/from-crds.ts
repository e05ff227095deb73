import type { Operator } from '../catalog/operator';
import { isDistinctive } from '../catalog/secret-kinds';
import type { Config } from '../deploy/config';
import { typeNamesIn } from '../manifests/type-names';
import { readYaml } from '../manifests/yaml/read-yaml';
import { readCrds } from '../releases/definitions/crd-files';
import { crdKind, definitionOf } from '../schema/crd';
import type { KindDefinition } from '../schema/definition';
import type { SourceFile } from '../tree/source-file';
import { groupBy, unique } from '../util/collections';
import { describedOperator, everyField } from './describe';

/**
 * Operators that are known only by the user's CRDs: every kind in `given`, and the kinds in `tree` that are named for
 * secrets. Their schemas are checked and compared. What they do to a Secret is unknown until the config describes it.
 */
export function operatorsDefinedBy(
  given: readonly SourceFile[],
  tree: readonly (SourceFile | undefined)[],
  known: readonly Operator[],
  { ignore = [], matcher }: Config,
): Operator[] {
  const whole = known.filter(({ isSketched }) => !isSketched);
  const knownGroups = new Set(whole.flatMap(({ kinds }) => Object.keys(kinds)));
  const knownKinds = new Set(whole.flatMap(({ kinds }) => Object.values(kinds).flat()));
  const isNewSecretKind = (name: string) => isDistinctive(name) && !name.endsWith('List') && !knownKinds.has(name);

  const found = given.flatMap((file) => readYaml(file).documents.flatMap(({ value }) => definitionOf(value) ?? []));
  const isIgnored = matcher(ignore);
  for (const file of tree) {
    if (!file?.isScanned || isIgnored(file.path) || !typeNamesIn(file).includes(crdKind)) continue;
    for (const kind of unique(typeNamesIn(file).filter(isNewSecretKind))) found.push(...definitionsIn(file, kind));
  }
  const byGroup = groupBy(
    found.filter(
      ({ group, kind }) => !knownGroups.has(group) && !known.some(({ kinds }) => kinds[group]?.includes(kind)),
    ),
    ({ group }) => group,
  );
  return Array.from(byGroup, ([group, definitions]) =>
    describedOperator({
      id: group,
      group,
      kinds: Object.fromEntries(
        definitions.map(({ kind, namespaced }) => [kind, { clusterScoped: !namespaced, secretFields: everyField }]),
      ),
    }),
  );
}

const definitionsIn = (file: SourceFile, kind: string): KindDefinition[] =>
  readCrds(file, kind, readYaml)
    .documents.flatMap(({ value }) => definitionOf(value) ?? [])
    .filter((definition) => definition.kind === kind);
