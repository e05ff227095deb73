import { itemStep, rootStep, valueStep, versionFlags, writeSpans } from '../../src/catalog/history-format';
import type { Release } from '../../src/catalog/releases';
import { cached } from '../../src/util/collections';
import { compareApiVersions } from '../../src/schema/crd';
import type { KindDefinition, Schema } from '../../src/schema/definition';

/** By the JSON of some facts, the releases in which they hold. */
type Observations = Map<string, Set<Release>>;

const observe = (table: Map<string, Observations>, name: string, facts: unknown, release: Release): unknown =>
  cached(
    cached(table, name, (): Observations => new Map()),
    JSON.stringify(facts),
    () => new Set<Release>(),
  ).add(release);

function* fieldsOf(schema: Schema, path: string): Generator<[path: string, own: Schema]> {
  const { properties = {}, items, additionalProperties: values, required, constraints, ...own } = schema;
  const additionalProperties = typeof values === 'boolean' ? values : undefined;
  yield [path, { ...own, required: required?.toSorted(), additionalProperties, constraints }];
  if (items) yield* fieldsOf(items, path + itemStep);
  if (typeof values === 'object') yield* fieldsOf(values, `${path}.${valueStep}`);
  for (const [name, field] of Object.entries(properties)) {
    if (/[.*[\]]/.test(name)) throw new Error(`a path cannot hold the field name "${name}" of ${path}`);
    yield* fieldsOf(field, `${path}.${name}`);
  }
}

/** A JSON object with a line for each entry. The values are JSON already. */
export const block = (entries: readonly (readonly [string, string])[], indent = ''): string =>
  entries.length
    ? `{\n${entries.map(([key, json]) => `${indent}\t${JSON.stringify(key)}: ${json}`).join(',\n')}\n${indent}}`
    : '{}';

/** The text of a `HistoryFile`, from the kind's definition in each release that has it, oldest first. */
export function writeHistory(definitions: ReadonlyMap<Release, KindDefinition>, releases: readonly Release[]): string {
  const crd = new Map<string, Observations>();
  const versions = new Map<string, Observations>();
  const fields = new Map<string, Map<string, Observations>>();
  for (const [release, { plural, namespaced, versions: listed }] of definitions) {
    observe(crd, 'crd', { plural, namespaced }, release);
    for (const version of listed) {
      const flags = versionFlags.filter((flag) => version[flag]);
      observe(versions, version.name, flags, release);
      const table = cached(fields, version.name, () => new Map<string, Observations>());
      if (version.schema)
        for (const [path, own] of fieldsOf(version.schema, rootStep)) observe(table, path, own, release);
    }
  }

  const timeline = (observations: Observations): string =>
    `{${Array.from(observations, ([facts, held]) => `"${writeSpans(held, releases)}":${facts}`).join()}}`;
  const timelines = (table: Map<string, Observations>, order: (a: string, b: string) => number) =>
    [...table].sort(([a], [b]) => order(a, b)).map(([name, each]) => [name, timeline(each)] as const);
  const fieldBlocks = [...fields]
    .sort(([a], [b]) => compareApiVersions(a, b))
    .map(([version, table]) => [version, block(timelines(table, parentsFirst), '\t\t')] as const);
  return `${block([
    ...timelines(crd, parentsFirst),
    ['versions', block(timelines(versions, compareApiVersions), '\t')],
    ['fields', block(fieldBlocks, '\t')],
  ])}\n`;
}

const parentsFirst = (a: string, b: string): number => (a < b ? -1 : 1);
