import { mapScalars } from '../../manifests/rewrite';
import { fieldName, type Path, Unknown, type Value, valueAt } from '../../manifests/value';
import { groupBy } from '../../util/collections';
import type { Rule } from '../rule';
import { shownField } from '../../manifests/field-names';

export const placeholderUnpatched: Rule = {
  id: 'placeholder-unpatched',
  summary: 'An overlay leaves a placeholder in a secret resource that the other overlays replace',
  severity: 'warning',
  effect: 'fails',
  tree({ resources }, report) {
    const built = resources.filter(
      ({ build, isInUse, partial }) => build && build.overlays.length > 1 && isInUse && !partial,
    );
    const fields = [...groupBy(built, ({ document }) => document)].flatMap(([{ value }, siblings]) =>
      placeholdersIn(value).flatMap(({ path, token }) => {
        const written = spellingOf(valueAt(value, ...path));
        return siblings.map((resource) => ({
          resource,
          path,
          token,
          isLeft: spellingOf(valueAt(resource.value, ...path)) === written,
        }));
      }),
    );
    // That some overlay replaces a token shows that no script or plugin does.
    const patched = groupBy(
      fields.filter(({ isLeft }) => !isLeft),
      ({ token }) => token,
    );
    for (const { resource, path, token, isLeft } of fields) {
      const [other] = (isLeft && patched.get(token)) || [];
      if (!other) continue;
      report({
        subject: resource,
        site: resource.siteOf(path),
        key: `${fieldName(path)}\0${resource.build?.overlays.at(-1)}`,
        message: `${shownField(path)} of ${resource.title} holds a placeholder that other overlays replace. This one applies it as it stands.`,
        advice: 'Patch the field in this overlay too.',
        related: [
          { site: other.resource.siteOf(other.path), message: 'An overlay replaces the same placeholder here.' },
        ],
      });
    }
  },
};

/** `$ENV`, `<cluster>`, `REPLACE_ME` and the like. `${NAME}` is left out, since Flux or a plugin fills that in. */
const placeholder =
  /(?<![$\w\\])\$[A-Z][A-Z\d_]+\b|<[\w-]{2,40}>|\b(?:(?:replace|change|patch|override)[-_ ]?(?:me|this|in[-_ ]overlay)|placeholder|to[-_ ]?be[-_ ]?(?:replaced|patched))\b/i;

const spellingOf = (value: Value | undefined) => (value instanceof Unknown ? value.text : value);

/** Those in a `spec`, outside of templates, where `$NAME` is a variable of Go. */
function placeholdersIn(value: Value): { path: Path; token: string }[] {
  const found: { path: Path; token: string }[] = [];
  mapScalars(value, (scalar, path) => {
    const text = spellingOf(scalar);
    const token = path[0] === 'spec' && typeof text === 'string' && !text.includes('{{') && placeholder.exec(text)?.[0];
    if (token) found.push({ path: [...path], token });
    return scalar;
  });
  return found;
}
