import type { HandOver } from '../../conversions/conversion';
import type { Rewrite } from '../../conversions/rewrite';
import { Declined } from '../../manifests/edit';
import { isMapping, type Mapping, mappingAt, mayGrow, type Path, textAt, valueAt } from '../../manifests/value';
import type { Snapshot } from '../../secrets/snapshot';
import { cached, unique } from '../../util/collections';
import { placeholder, requireLiteral, storeWith, toExternalSecrets } from '../external-secrets/conversions/taking-over';
import { followsCurrent, referenceIn, type Source, sources } from './sources';

const regions = new WeakMap<Snapshot, string>();

const template: Path = ['spec', 'target', 'template'];

export const handOver: HandOver = {
  ...toExternalSecrets,
  losesKeys: ['AWSVersionId'],
  store: (rewrite) =>
    storeWith(rewrite, () => ({ provider: { aws: { service: 'SecretsManager', region: regionFor(rewrite) } } })),
  write,
};

/** The old operator has its region from its environment. A secret's ARN shows which that is. */
function regionFor({ destination }: Rewrite): string {
  return cached(regions, destination.snapshot, ({ resources }) => {
    const ids = resources.flatMap(({ value }) =>
      sources.map((each) => textAt(value, ...referenceIn(each), 'secretId')),
    );
    const [region, rival] = unique(
      ids.flatMap((id) => /^arn:[\w-]+:secretsmanager:([\w-]+):/.exec(id ?? '')?.[1] ?? []),
    );
    return region && !rival ? region : placeholder;
  });
}

function write(rewrite: Rewrite, store: Mapping): void {
  const { resource } = rewrite;
  const spec = mappingAt(resource.value.spec);
  if (mayGrow(resource.value.spec)) throw new Declined('what it fetches is only known at deploy time');
  rewrite.doubts.push('The Secret loses its key `AWSVersionId`.');

  /** A field that the release does not know yet has no effect today, so it gets none. */
  const takes = (field: string, since: string) => {
    const isRead = spec[field] != null && resource.runs(`>=${since}`) !== 'never';
    if (!isRead && spec[field] !== undefined) rewrite.remove(['spec', field]);
    return isRead;
  };
  rewrite.set(['spec', 'secretStoreRef'], store);
  // Later items win, as `stringDataFrom` does.
  const used = (['dataFrom', 'stringDataFrom'] as const).filter((each) =>
    takes(each, each === 'dataFrom' ? '0.3.4' : '0.0.0'),
  );
  if (!used.length && !resource.partial) throw new Declined('it names no secret in AWS');
  used.forEach((source, index) => convertSource(source, ['spec', 'dataFrom', index], rewrite));

  // Without a template, External Secrets would copy the resource's own labels to the Secret.
  requireLiteral(spec.metadata);
  if (takes('metadata', '0.5.1')) rewrite.move(['spec', 'metadata'], [...template, 'metadata']);
  else if (resource.runs('>=0.5.1') === 'never')
    rewrite.copy(['metadata', 'name'], [...template, 'metadata', 'labels', 'app']);
  else rewrite.set([...template, 'metadata'], {});
  if (takes('type', '0.3.0')) rewrite.move(['spec', 'type'], [...template, 'type']);
}

function convertSource(source: Source, item: Path, rewrite: Rewrite): void {
  const { value, partial } = rewrite.resource;
  const reference = valueAt(value, ...referenceIn(source));
  if (!isMapping(reference) || (!reference.secretId && !partial))
    throw new Declined(`its \`${source}\` does not spell out a \`secretId\``);
  const at = (...path: Path): Path => [...item, 'extract', ...path];
  rewrite.move(['spec', source], item);
  rewrite.move([...item, 'secretsManagerSecretRef'], at());
  if (reference.secretId !== undefined) rewrite.move(at('secretId'), at('key'));
  if (source === 'dataFrom') rewrite.set(at('decodingStrategy'), 'Base64');
  else
    rewrite.doubts.push(
      'The secret in AWS has to be a JSON object. The old operator put any other text under the key `data`: fetch that with `spec.data`.',
    );

  if (reference.versionId) {
    if (!rewrite.reaches('>=0.5.4')) throw new Declined('a `versionId` needs External Secrets 0.5.4');
    rewrite.move(at('versionId'), at('version'));
    rewrite.prefix(at('version'), reference.versionId, 'uuid/');
    return;
  }
  if (reference.versionId !== undefined) rewrite.remove(at('versionId'));
  if (rewrite.resource.runs(followsCurrent) !== 'always')
    rewrite.doubts.push('From 0.3.4 the old operator skips a source with no `versionId`. It will now be fetched.');
}
