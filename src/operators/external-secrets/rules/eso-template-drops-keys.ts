import { shownKey } from '../../../manifests/field-names';
import { lacks, textAt, type Value, valueAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { isBlank, isFilled, settingFix } from '../../../rules/fields';
import { absentKeys } from '../../../rules/go-templates';
import type { Rule } from '../../../rules/rule';
import { listed } from '../../../util/words';
import { asList, asMapping, fetchingKinds, pathIn, siteIn, specOf } from '../spec';
import { type TemplateData, templateDataOf } from '../template-data';
import { type Text, templateOf, templatesOf } from '../templates';

export const esoTemplateDropsKeys: Rule = {
  id: 'eso-template-drops-keys',
  summary: 'An ExternalSecret fetches values that its template neither uses nor lets through',
  severity: 'warning',
  effect: 'wrong',
  kinds: fetchingKinds,
  resource(resource, report, snapshot) {
    const { texts, complete } = templatesOf(resource, snapshot);
    if (!complete || resource.partial || !replacesData(resource)) return;
    const isEmptied = writesNoData(resource);
    const dropped = isEmptied
      ? { path: ['target', 'template', 'templateFrom'], what: 'values' }
      : unusedBy(texts, templateDataOf(resource, snapshot), resource);
    if (!dropped) return;
    const how = isEmptied ? 'writes only labels or annotations' : 'does not use them';
    const canMerge = resource.version !== 'v1alpha1' && resource.runs('>=0.8.2') !== 'never';
    const policy = pathIn(resource, 'target', 'template', 'mergePolicy');
    report({
      site: siteIn(resource, dropped.path),
      message: `${resource.title} fetches ${dropped.what}, which the Secret will not hold: a template replaces the fetched keys, and this one ${how}.`,
      advice: `${canMerge ? 'Set `mergePolicy: Merge` in the template' : 'Add them to the template'}, or stop fetching them.`,
      key: 'dropped',
      fix: canMerge
        ? settingFix(resource, policy, 'Merge', 'Puts every fetched key in the Secret, beside the templated ones.')
        : undefined,
    });
  },
};

function replacesData(resource: Resource): boolean {
  const template = templateOf(resource);
  const replaces = template.mergePolicy === 'Replace' || lacks(template, 'mergePolicy');
  return replaces && (isFilled(template, 'data') || isFilled(template, 'templateFrom'));
}

function writesNoData(resource: Resource): boolean {
  const { data, templateFrom } = templateOf(resource);
  const isMetadata = (source: Value) => /^(?:labels|annotations)$/i.test(textAt(source, 'target') ?? '');
  return isBlank(data) && asList(templateFrom).every(isMetadata) && !valueAt(specOf(resource), 'target', 'manifest');
}

function unusedBy(texts: readonly Text[], { isAbsent }: TemplateData, resource: Resource) {
  if (texts.some(({ needs }) => needs.flaw || needs.readsAll)) return undefined;
  const spec = specOf(resource);
  const unused = new Set<string>();
  for (const { secretKey } of asList(spec.data).map(asMapping))
    if (typeof secretKey === 'string') unused.add(secretKey);
  let readsAny = false;
  for (const { needs } of texts) {
    for (const { key } of needs.keys) unused.delete(key);
    for (const key of needs.indexed) unused.delete(key);
    readsAny ||= needs.keys.length + needs.indexed.length > 0;
  }
  if (!unused.size) {
    const dropsAll = !readsAny && asList(spec.dataFrom).length > 0;
    return dropsAll ? { path: ['dataFrom', 0], what: 'values through `dataFrom`' } : undefined;
  }
  // A misspelt key leaves the right one unused, and is reported where it is read.
  if (texts.some(({ needs }) => absentKeys(needs, isAbsent).length)) return undefined;
  const index = asList(spec.data).findIndex((item) => unused.has(textAt(item, 'secretKey') ?? ''));
  return { path: ['data', index, 'secretKey'], what: listed([...unused].map(shownKey)) };
}
