import { isMapping, lacks, listAt, type Mapping, mayGrow, type Path, textAt, valueAt } from '../../../manifests/value';
import type { Rule } from '../../../rules/rule';
import { asMapping } from '../spec';

interface Impossibility {
  /** From the generator's spec. */
  readonly path: Path;
  /** Follows the generator's title. */
  readonly what: string;
  readonly advice: string;
}

export const esoGeneratorSpec: Rule = {
  id: 'eso-generator-spec',
  summary: 'A generator passes the schema, but cannot generate anything',
  severity: 'error',
  effect: 'fails',
  kinds: ['Password', 'ClusterGenerator'],
  resource(resource, report, snapshot) {
    if (resource.partial || snapshot.validator.isInvalidAt(resource)) return;
    const isWrapped = resource.kind === 'ClusterGenerator';
    const kind = isWrapped ? textAt(resource.value, 'spec', 'kind') : resource.kind;
    const specs = valueAt(resource.value, 'spec', 'generator');
    const field = Object.keys(asMapping(specs)).find((each) => each.toLowerCase() === `${kind}spec`.toLowerCase());
    const at = isWrapped && field ? ['spec', 'generator', field] : ['spec'];
    const spec = valueAt(resource.value, ...at);
    let found: Impossibility | undefined;
    // One field had a slip in its name before 0.12.0.
    if (isWrapped && kind && !field && !mayGrow(specs) && lacks(specs, 'ecrRAuthorizationTokenSpec')) {
      const advice = 'Make `kind` name the generator whose spec stands under `generator`.';
      found = { path: ['kind'], what: `has \`kind: ${kind}\`, and no spec of that kind`, advice };
    } else if (kind === 'Password' && isMapping(spec) && !mayGrow(spec)) found = repeatedKey(spec) ?? undrawable(spec);
    if (!found) return;
    const message = `${resource.title} ${found.what}, so whatever uses it fails to sync.`;
    report({ site: resource.siteOf([...at, ...found.path]), message, advice: found.advice });
  },
};

function repeatedKey(spec: Mapping): Impossibility | undefined {
  const keys = listAt(spec, 'secretKeys');
  if (!keys.includes('') && new Set(keys).size === keys.length) return undefined;
  return { path: ['secretKeys'], what: 'has an empty or repeated key in `secretKeys`', advice: 'Name each key once.' };
}

const defaultSymbols = 30;

/** The defaults are in generators/v1/password/password.go, and the demands in `Generate` of sethvargo/go-password. */
function undrawable(spec: Mapping): Impossibility | undefined {
  const length = spec.length || 24;
  if (typeof length !== 'number' || length < 0) return undefined;
  const [digits, symbols] = [spec.digits, spec.symbols].map((given) => given ?? Math.floor(length / 4));
  if (typeof digits !== 'number' || typeof symbols !== 'number') return undefined;
  const letters = length - digits - symbols;
  const note = spec.digits == null || spec.symbols == null ? ' By default each is a quarter of `length`.' : '';
  if (letters < 0) {
    const advice = `Raise \`length\`, or lower \`digits\` and \`symbols\`.${note}`;
    return {
      path: ['length'],
      what: `asks for ${digits} digits and ${symbols} symbols in ${length} characters`,
      advice,
    };
  }
  if (spec.allowRepeat) return undefined;
  const own = spec.symbolCharacters;
  const pools = [
    ['letters', letters, spec.noUpper === true ? 26 : 52],
    ['digits', digits, 10],
    ['symbols', symbols, own ? Buffer.byteLength(textAt(own) ?? '') || symbols : defaultSymbols],
  ] as const;
  const [noun, wanted, available] = pools.find(([, asked, there]) => asked > there) ?? [];
  return (
    noun && {
      path: ['length'],
      what: `needs ${wanted} different ${noun}, and there are ${available}`,
      advice: `Set \`allowRepeat: true\`, or ask for fewer with \`digits\` and \`symbols\`.${note}`,
    }
  );
}
