import { matchesOf } from '../../../secrets/parts';
import { Declined } from '../../../manifests/edit';
import { occurrencesOf } from '../../../conversions/edited-value';
import type { Rewrite } from '../../../conversions/rewrite';
import { hasUnseenEntries } from '../../../conversions/unseen';
import { fieldName, isMapping, listAt, type Path, textAt, Unknown, valueAt } from '../../../manifests/value';
import { specOf } from '../spec';
import { forSecondEngine, renamedIn } from './template-functions';

const templates: Readonly<Record<string, Path>> = {
  ExternalSecret: ['spec', 'target', 'template'],
  ClusterExternalSecret: ['spec', 'externalSecretSpec', 'target', 'template'],
  PushSecret: ['spec', 'template'],
  ClusterPushSecret: ['spec', 'pushSecretSpec', 'template'],
};

/** Moves a template from engine v1 to v2. A stored `v1` outlives its absence from the manifest, so `v2` is written. */
export function leaveFirstEngine(rewrite: Rewrite): void {
  const { resource } = rewrite;
  const { value, kind, version } = resource;
  const root = templates[kind] ?? [];
  const template = valueAt(value, ...root);
  const byDefault = kind === 'ExternalSecret' && version === 'v1alpha1' ? 'v1' : 'v2';
  const engine = valueAt(template, 'engineVersion') ?? byDefault;
  if (
    byDefault === 'v1' &&
    [valueAt(value, ...root.slice(0, -1)), template, engine].some((each) => each instanceof Unknown)
  )
    throw new Declined('its template, or the engine for it, is only known at deploy time');
  if (!isMapping(template) || engine !== 'v1') return;

  rewrite.set([...root, 'engineVersion'], 'v2');
  const isFetched = (key: string) => listAt(specOf(resource), 'data').some((item) => textAt(item, 'secretKey') === key);
  const below = (...pattern: Path) => matchesOf(value, [...root, ...pattern]);
  for (const { path, value: text } of [...below('data', '*'), ...below('templateFrom', '*', 'literal')]) {
    const source = text instanceof Unknown ? text.text : (textAt(text) ?? '');
    const { changes, doubts } = (text instanceof Unknown ? renamedIn : forSecondEngine)(
      source,
      fieldName(path),
      isFetched,
    );
    rewrite.doubts.push(...doubts);
    // Last first, so that each still has its number.
    for (const { offset, from, to } of changes.toReversed())
      rewrite.replace(path, from, to, occurrencesOf(from, source).indexOf(offset));
  }

  const isHidden = ['data', 'templateFrom'].some(
    (field) =>
      hasUnseenEntries(resource.siteOf([...root, field])) ||
      (template[field] instanceof Unknown && !resource.document.branches?.length),
  );
  if (isHidden || below('templateFrom', '*', 'configMap').length || below('templateFrom', '*', 'secret').length)
    rewrite.doubts.push('Some of its templates are written elsewhere: move those to engine v2 as well.');
  const hasBraces = below('metadata', '*', '*').some(
    (each) => typeof each.value === 'string' && each.value.includes('{{'),
  );
  if (hasBraces && rewrite.reaches('>=0.7.0'))
    rewrite.doubts.push('Engine v2 reads `{{` in the labels and annotations of a template, which v1 left as text.');
}
