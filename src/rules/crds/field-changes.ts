import type { Change } from '../../secrets/change';
import { cached, unique } from '../../util/collections';
import type { FieldSite } from '../../manifests/document';
import type { Resource } from '../../releases/resource';
import { versionNamed } from '../../schema/crd';
import { type SchemaChange, schemaChanges } from '../../schema/crd-changes';
import { count, listed } from '../../util/words';
import type { Problem } from '../rule';
import { type EditedCrd, usersOf } from './crd-pairs';

export interface FieldChange extends SchemaChange {
  readonly site: FieldSite;
  readonly key: string;
  /** The change as a sentence. */
  readonly sentence: string;
}

/** The schema changes of one API version that both sides serve, and the manifests of that version. */
export interface VersionChanges {
  readonly changes: readonly FieldChange[];
  readonly users: readonly Resource[];
}

const found = new WeakMap<EditedCrd, readonly VersionChanges[]>();

export const fieldChangesOf = (edited: EditedCrd, { head }: Change): readonly VersionChanges[] =>
  cached(found, edited, ({ before, after, operator }) => {
    const users = usersOf(after, operator, head).filter(({ document }) => document.form !== 'embedded');
    return after.definition.versions.flatMap(({ name, served, schema, keepsUnknownFields }) => {
      const was = versionNamed(before.definition, name);
      if (!served || !was?.served || !schema) return [];
      const changes = schemaChanges(was.schema, schema, was.keepsUnknownFields && !keepsUnknownFields).map((each) => ({
        ...each,
        site: after.manifest.siteOf([...after.schemaPath(name), ...each.at], 'key'),
        key: `${after.title} ${name} ${each.name} ${each.keyword}`,
        sentence: `In \`${name}\` of ${after.title}, ${each.name ? `\`${each.name}\`` : 'the object'} ${each.description}.`,
      }));
      return { changes, users: users.filter(({ version }) => version === name) };
    });
  });

const mostListedSingly = 10;

/** Changes that affect no manifest here: a problem for each, or one for all when there are many. */
export function harmlessHere(
  changes: readonly FieldChange[],
  { after }: EditedCrd,
  noun: string,
  outcome: string,
): Problem[] {
  if (changes.length <= mostListedSingly) {
    return changes.map(({ site, key, sentence }) => ({ site, key, message: `${sentence} ${outcome}` }));
  }
  const fields = unique(changes.map(({ name }) => `\`${name}\``));
  const message = `${after.title} has ${count(changes.length, noun)}, at ${listed(fields)}. ${outcome}`;
  return [{ site: after.site, key: after.title, message }];
}
