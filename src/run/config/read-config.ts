import { posix } from 'node:path';
import { type Config, configRoot } from '../../deploy/config';
import { type Flaw, offsetOf, type Site } from '../../manifests/document';
import { mapScalars } from '../../manifests/rewrite';
import { isMapping, type Mapping, textAt } from '../../manifests/value';
import { readYaml } from '../../manifests/yaml/read-yaml';
import { directoryOf } from '../../tree/paths';
import type { SourceFile } from '../../tree/source-file';
import { UsageError } from '../../util/errors';
import type { ConfigFile } from './config';
import { extended } from './layering';

/** A flaw's own message tells what kubectl makes of it, and kubectl never reads the config. */
function reasonFor(flaw: Flaw): string {
  if ('reason' in flaw) return String(flaw.reason);
  return flaw.rule === 'duplicate-key' ? 'this key is written twice' : 'this line is not part of the mapping above it';
}

/** `fileAt` finds the file that the config extends, by its path from the root. Without it, none may be extended. */
export async function readConfig(
  file: SourceFile | undefined,
  fileAt?: (path: string) => SourceFile | undefined,
): Promise<Config & ConfigFile> {
  const empty: Config = { matcher: () => () => false };
  if (!file) return empty;
  const refuse = (site: Site, message: string): never => {
    throw new UsageError(`${file.path}:${file.positionOf(offsetOf(site)).line}: ${message}`);
  };
  const { documents, flaws } = readYaml(file);
  const [document, second] = documents;
  if (flaws[0]) refuse(flaws[0].site, `The config is not valid YAML: ${reasonFor(flaws[0])}.`);
  if (second)
    refuse({ document: second, path: [] }, 'The config must be one document. Remove the --- above this line.');
  if (!document) return empty;

  // YAML reads a bare `off` as false, and a key whose entries are all commented out as null.
  const written = mapScalars(document.value, (each, [section]) =>
    section === 'rules' && each === false ? 'off' : each,
  );
  const value = isMapping(written)
    ? Object.fromEntries(Object.entries(written).filter(([, each]) => each !== null))
    : written;
  const [{ validConfig }, { default: picomatch }] = await Promise.all([
    import('./validate-config'),
    import('picomatch'),
  ]);
  const readShared = (path: string) => {
    const site = { document, path: ['extends'] };
    if (!fileAt) return refuse(site, 'A shared config cannot extend another.');
    const found = /^[^/][^:]*\.ya?ml$/.test(path) ? fileAt(posix.join(directoryOf(file.path), path)) : undefined;
    return readConfig(found ?? refuse(site, 'The file to extend is not there. Give the relative path of a YAML file.'));
  };
  const sharedPath = textAt(value, 'extends');
  const {
    document: shared,
    matcher: _matcher,
    shared: _shared,
    ...inherited
  } = sharedPath === undefined ? empty : await readShared(sharedPath);
  const config = validConfig(extended(value, inherited as Mapping), (path, message) =>
    refuse({ document, path, part: 'key' }, message),
  );

  const globsFor = (pattern: string) => {
    const glob = posix.join(configRoot(file.path), pattern).replace(/(?:\/\*\*)?\/?$/, '');
    return glob === '.' ? ['**', '.'] : [glob, `${glob}/**`];
  };
  return {
    ...config,
    document,
    shared,
    matcher: (patterns) => {
      const matches = picomatch(patterns.flatMap(globsFor), { dot: true });
      return patterns.length ? (path) => matches(path) : () => false;
    },
  };
}
