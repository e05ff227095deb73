import { listAt, textAt, type Value } from '../../manifests/value';

/** Generators whose value is the credential itself. A token from the others is replaced without harm. */
export const lastingGenerators = ['Password', 'SSHKey', 'UUID'];

/** A ClusterGenerator may be of any kind. */
const mayLast = [...lastingGenerators, 'ClusterGenerator'];

/** The index of the first `dataFrom` item that runs such a generator, or -1. */
export const generatorIndexIn = (spec: Value | undefined, kinds: readonly string[] = mayLast): number =>
  listAt(spec, 'dataFrom').findIndex((item) => kinds.includes(textAt(item, 'sourceRef', 'generatorRef', 'kind') ?? ''));
