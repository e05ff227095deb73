import {
  isList,
  isMapping,
  listAt,
  type Mapping,
  mappingAt,
  mayGrow,
  type Path,
  textAt,
  type Value,
  valueAt,
} from '../../../manifests/value';
import { isBlank } from '../../../rules/fields';
import { besideDefaults, type KeyEntry, type Keys, keysFrom, type Origin } from '../../../secrets/keys';
import { allKeys, keysNamedBy } from '../../../secrets/parts';
import type { Writer } from '../../../secrets/writer';
import { plainRegexp } from '../../../util/go/regexp';
import { asMapping } from '../spec';
import { generatedKeys } from './generated';

const defaults = { conversionStrategy: 'Default', decodingStrategy: 'None', metadataPolicy: 'None' };

/** The keys that an ExternalSecret fetches or generates, before any template. */
export function fetchedBy(writer: Writer, spec: Mapping, at: Path): Keys {
  function fromStore(item: Value, remote: Value | undefined, path: Path, takes?: Origin['takes']): Origin {
    const { kind, name } = asMapping(valueAt(item, 'sourceRef', 'storeRef') ?? spec.secretStoreRef);
    const { key, property, version, conversionStrategy, decodingStrategy, metadataPolicy, ...search } =
      asMapping(remote);
    const isSearch = takes === 'search';
    return {
      type: 'store',
      path: [...at, ...path],
      through: { kind: textAt(kind) || 'SecretStore', name },
      key: isSearch ? (search.path ?? valueAt(search.name, 'regexp')) : isMapping(remote) ? key : remote,
      property: property || undefined,
      version: version || undefined,
      takes,
      detail: besideDefaults(
        // Only the names that a store gives are converted.
        {
          decodingStrategy,
          metadataPolicy,
          ...(takes && { conversionStrategy }),
          ...(isSearch && { name: search.name, tags: search.tags }),
        },
        defaults,
      ),
    };
  }

  function entriesOf(item: Value, index: number): KeyEntry[] {
    const { extract, find, rewrite, sourceRef } = asMapping(item);
    const path = ['dataFrom', index];
    const generator = asMapping(sourceRef).generatorRef;
    if (generator) {
      const through = { kind: textAt(generator, 'kind') ?? '', name: valueAt(generator, 'name') };
      const origin: Origin = { type: 'generator', path: [...at, ...path, 'sourceRef', 'generatorRef'], through };
      return rewritten(origin, generatedKeys(writer, origin), rewrite);
    }
    // In v1alpha1 the item is itself what later stands under `extract`.
    const field = find ? ['find'] : extract ? ['extract'] : [];
    const origin = fromStore(item, find ?? extract ?? item, [...path, ...field], find ? 'search' : 'whole');
    const listed = writer.listedFor(origin);
    // What becomes of other characters depends on the release and the strategy.
    return rewritten(origin, listed?.every((name) => /^[-.\w]+$/.test(name)) ? listed : undefined, rewrite);
  }

  const { data, dataFrom } = spec;
  const whole =
    isList(dataFrom) || dataFrom == null
      ? listAt(dataFrom).flatMap(entriesOf)
      : [{ name: undefined, from: [], recipe: dataFrom }];
  return allKeys(
    keysFrom(whole, !mayGrow(dataFrom)),
    keysNamedBy(data, 'secretKey', (item, index) => ({
      from: [fromStore(item, valueAt(item, 'remoteRef'), ['data', index, 'remoteRef'])],
    })),
  );
}

function rewritten(origin: Origin, names: readonly string[] | undefined, rewrite: Value | undefined): KeyEntry[] {
  const renamed = mayGrow(rewrite) ? undefined : names?.map((name) => listAt(rewrite).reduce(renamedBy, name));
  if (!renamed || renamed.includes(undefined))
    return [{ name: undefined, from: [origin], recipe: isBlank(rewrite) ? undefined : rewrite }];
  return renamed.map((name) => ({ name, from: [origin] }));
}

/** A key after one step of `rewrite` (`RewriteRegexp` in runtime/esutils/utils.go). Undefined when it cannot be told. */
function renamedBy(name: string | undefined, step: Value): string | undefined {
  const { source, target } = mappingAt(step, 'regexp');
  if (name === undefined || name.length > 253 || typeof source !== 'string' || typeof target !== 'string')
    return undefined;
  const pattern = plainRegexp(source, 2);
  if (!pattern || target.includes('$$')) return undefined;
  const matches = [...name.matchAll(new RegExp(pattern, 'g'))];
  let [result, end] = ['', 0];
  matches.forEach((match, index) => {
    // Go passes over an empty match right after another, and reads `$1_a` as the group named `1_a`.
    if (index > 0 && match[0] === '' && match.index === end) return;
    const expanded = target.replace(
      /\$(?:\{(\w+)\}|(\w+))/g,
      (_, braced?: string, bare?: string) => match[Number(braced ?? bare)] ?? '',
    );
    result += name.slice(end, match.index) + expanded;
    end = match.index + match[0].length;
  });
  return result + name.slice(end);
}
