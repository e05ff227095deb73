import { readerFor } from '../../src/manifests/read-file';
import { isList, isMapping, isOpen, Unknown } from '../../src/manifests/value';
import { SourceFile } from '../../src/tree/source-file';

/** The reading of the last of `files`, in a tree of them all. */
export async function readingOf(files, { rendered = false, encrypted = [] } = {}) {
  const tree = new Map(Object.entries(files).map(([path, text]) => [path, SourceFile.of(path, text)]));
  const read = await readerFor(tree, { rendered, groupsAppliedEncrypted: new Set(encrypted) });
  return read([...tree.values()].at(-1));
}

/** A chart with one template. */
export const chartWith = (template, name = 'secret.yaml') => ({
  'app/Chart.yaml': 'apiVersion: v2\nname: app\nversion: 0.1.0\n',
  [`app/templates/${name}`]: template,
});

/** A value in a form for `toEqual`: `?` is an unknown, and a last entry `...` says that a collection is open. */
export function sketch(value) {
  if (value instanceof Unknown) return '?';
  if (isList(value)) return [...value.map(sketch), ...(isOpen(value) ? ['...'] : [])];
  if (!isMapping(value)) return value;
  const entries = Object.entries(value).map(([key, child]) => [key, sketch(child)]);
  return Object.fromEntries([...entries, ...(isOpen(value) ? [['...', '...']] : [])]);
}

export const open = { '...': '...' };

/** The start of an ExternalSecret as text, up to and including its store. It has eight lines. */
export const externalSecretHead = (version = 'v1', name = 'db') => `apiVersion: external-secrets.io/${version}
kind: ExternalSecret
metadata:
  name: ${name}
spec:
  secretStoreRef:
    name: vault
    kind: ClusterSecretStore
`;

export const fetchesAll = '  dataFrom:\n    - extract: {key: db}\n';

/** Errors and warnings, as `severity rule file:line`. */
export const problemsIn = ({ findings }) =>
  findings
    .filter(({ severity }) => severity !== 'notice')
    .map(({ severity, rule, file, line }) => `${severity} ${rule} ${file.split('/').at(-1)}:${line}`);

export const onRelease = (release) => ({ operators: { 'external-secrets': release } });
