import {
  isList,
  listAt,
  type Mapping,
  mayGrow,
  type Path,
  textAt,
  Unknown,
  type Value,
  valueAt,
} from '../../../manifests/value';
import { isBlank } from '../../../rules/fields';
import { besideDefaults, type KeyEntry, type Keys, keysFrom, type Origin } from '../../../secrets/keys';
import { allKeys, keysNamedBy } from '../../../secrets/parts';
import type { Writer } from '../../../secrets/writer';
import { isSpeltOut } from '../../../util/go/holes';
import { keyAfter } from '../rewrites';
import { asMapping } from '../spec';
import { generatedKeys } from './generated';

const defaults = { conversionStrategy: 'Default', decodingStrategy: 'None', metadataPolicy: 'None' };

/** The keys that an ExternalSecret fetches or generates, before any template. */
export function fetchedBy(writer: Writer, spec: Mapping, at: Path): Keys {
  function fromStore(item: Value, remote: Value | undefined, path: Path, takes?: Origin['takes']): Origin {
    const { kind, name } = asMapping(valueAt(item, 'sourceRef', 'storeRef') ?? spec.secretStoreRef);
    const search = asMapping(remote);
    const { key, property, version, conversionStrategy, decodingStrategy, metadataPolicy } = search;
    const isSearch = takes === 'search';
    return {
      type: 'store',
      path: [...at, ...path],
      through: { kind: textAt(kind) || 'SecretStore', name },
      key: isSearch ? (search.path ?? valueAt(search.name, 'regexp')) : remote instanceof Unknown ? remote : key,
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
  const renamed = names?.map((name) => keyAfter(rewrite, name));
  if (!renamed?.every(isSpeltOut))
    return [{ name: undefined, from: [origin], recipe: isBlank(rewrite) ? undefined : rewrite }];
  return renamed.map((name) => ({ name, from: [origin] }));
}
