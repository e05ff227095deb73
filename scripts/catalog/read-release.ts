import { isIn, type Release } from '../../src/catalog/releases';
import type { Upstream } from '../../src/catalog/upstream';
import { uniqueBy } from '../../src/util/collections';
import { digest } from '../../src/util/digest';
import { readYaml } from '../../src/manifests/yaml/read-yaml';
import type { Operator } from '../../src/catalog/operator';
import { definitionOf } from '../../src/schema/crd';
import type { CelRule, Constraint, KindDefinition, Schema } from '../../src/schema/definition';
import { SourceFile } from '../../src/tree/source-file';

export const digestOf = (rule: string): string => digest(rule).slice(0, 10);

/** A Helm template's first branch, less the lines that hold an action. Those lines are metadata, never schema. */
const withoutHelm = (text: string): string => text.replace(/^\{\{-? *else[^]*/m, '').replace(/^.*\{\{.*\n/gm, '');

function definitionsIn(text: string): KindDefinition[] {
  const { documents, flaws } = readYaml(SourceFile.of('crds.yaml', /^\s*\{\{/.test(text) ? withoutHelm(text) : text));
  if (flaws.some(({ rule }) => rule === 'invalid-yaml')) throw new Error('a CRD file is not valid YAML');
  return documents.flatMap(({ value }) => definitionOf(value) ?? []);
}

const forRelease = <T>(byRange: Readonly<Record<string, T>> | undefined, release: Release): T[] =>
  Object.entries(byRange ?? {}).flatMap(([range, value]) => (isIn(release, range) ? [value] : []));

/** The secret kinds of one release as the catalog records them. A new kind in a group of the operator's own counts. */
export function readRelease(operator: Operator, upstream: Upstream, release: Release, files: readonly string[]) {
  const [known] = forRelease(upstream.controllerSchemas, release);
  const found = [...files.flatMap(definitionsIn), ...forRelease(upstream.unpublished, release)].filter(
    ({ group, kind }) => operator.kinds[group]?.includes(kind) || (group in operator.kinds && !operator.sharesGroups),
  );
  return uniqueBy(found, ({ group, kind }) => `${group}/${kind}`).map(
    (definition): KindDefinition => ({
      ...definition,
      versions: definition.versions.map(({ schema, ...version }) =>
        schema
          ? { ...version, schema: restated(schema, definition.kind, upstream) }
          : { ...version, schema: known, fromController: known !== undefined },
      ),
    }),
  );
}

/** The schema with the project's statement in place of each CEL rule. */
function restated(schema: Schema, path: string, upstream: Upstream): Schema {
  const { 'x-kubernetes-validations': rules = [], properties, items, additionalProperties, ...own } = schema;
  const constraints = rules.filter(runsOnCreate).map(({ rule }) => statementOf(rule, path, upstream));
  const fields = Object.entries(properties ?? {});
  return {
    ...own,
    ...(constraints.length > 0 && { constraints }),
    properties:
      properties &&
      Object.fromEntries(fields.map(([name, each]) => [name, restated(each, `${path}.${name}`, upstream)])),
    items: items && restated(items, `${path}[]`, upstream),
    additionalProperties:
      typeof additionalProperties === 'object'
        ? restated(additionalProperties, `${path}.*`, upstream)
        : additionalProperties,
  };
}

const runsOnCreate = ({ rule, optionalOldSelf }: CelRule): boolean => optionalOldSelf || !/\boldSelf\b/.test(rule);

function statementOf(rule: string, path: string, { constraints }: Upstream): Constraint {
  const statement = constraints?.[digestOf(rule)];
  if (statement) return statement;
  throw new Error(`${path} has a new CEL rule. State it in upstream.ts as constraints['${digestOf(rule)}']: ${rule}`);
}
