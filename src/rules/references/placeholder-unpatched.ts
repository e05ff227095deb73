import { mapScalars } from '../../manifests/rewrite';
import { fieldName, type Path, Unknown, type Value, valueAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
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
    for (const [document, siblings] of groupBy(built, (each) => each.document)) {
      if (siblings.length < 2) continue;
      for (const path of placeholdersIn(document.value)) {
        const written = spellingOf(valueAt(document.value, ...path));
        const isLeft = ({ value }: Resource) => spellingOf(valueAt(value, ...path)) === written;
        const patched = siblings.find((each) => !isLeft(each));
        if (!patched) continue;
        for (const resource of siblings.filter(isLeft)) {
          const overlay = resource.build?.overlays.at(-1);
          report({
            subject: resource,
            site: resource.siteOf(path),
            key: `${fieldName(path)}\0${overlay}`,
            message: `${shownField(path)} of ${resource.title} is a placeholder. Other overlays replace it, and this one applies it as it stands.`,
            advice: `Patch the field in this overlay too.`,
            related: [{ site: patched.siteOf(path), message: 'Another overlay replaces it here.' }],
          });
        }
      }
    }
  },
};

/** `$ENV`, `<cluster>`, `REPLACE_ME` and the like. `${NAME}` is left out, since Flux or a plugin fills that in. */
const placeholder =
  /(?<![$\w\\])\$[A-Z][A-Z\d_]+\b|^<[\w -]+>$|<[A-Z_-]+>|\b(?:replace|change|patch|override|overwrite)[-_ ]?(?:me|this|in[-_ ]\w+)\b|\bplaceholder\b|\bto[-_ ]?be[-_ ]?(?:replaced|patched|overridden)\b/i;

const spellingOf = (value: Value | undefined) => (value instanceof Unknown ? value.text : value);

function placeholdersIn(value: Value): Path[] {
  const paths: Path[] = [];
  mapScalars(value, (scalar, path) => {
    const text = spellingOf(scalar);
    if (
      typeof text === 'string' &&
      text.length < 300 &&
      !text.includes('{{') &&
      path[0] === 'spec' &&
      placeholder.test(text)
    )
      paths.push([...path]);
    return scalar;
  });
  return paths;
}
