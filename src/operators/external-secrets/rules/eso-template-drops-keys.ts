import { lacks, textAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { isBlank, isFilled, settingFix } from '../../../rules/fields';
import { absentKeys } from '../../../rules/go-templates';
import type { Rule } from '../../../rules/rule';
import { listed } from '../../../util/words';
import { asList, fetchingKinds, pathIn, siteIn, specOf } from '../spec';
import { templateOf, type Templates, templatesOf } from '../templates';

export const esoTemplateDropsKeys: Rule = {
  id: 'eso-template-drops-keys',
  summary: 'An ExternalSecret fetches values that its template neither uses nor lets through',
  severity: 'warning',
  effect: 'wrong',
  kinds: fetchingKinds,
  resource(resource, report) {
    const templates = templatesOf(resource);
    const dropped = templates.complete && !resource.partial && unusedBy(templates, resource);
    if (!dropped || !replacesData(resource)) return;
    const canMerge = resource.version !== 'v1alpha1' && resource.runs('>=0.8.2') !== 'never';
    const policy = pathIn(resource, 'target', 'template', 'mergePolicy');
    report({
      site: siteIn(resource, dropped.path),
      message: `${resource.title} fetches ${dropped.what}, which the Secret will not hold: a template replaces the fetched keys, and this one does not use them.`,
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

function unusedBy({ texts, fetched }: Templates, resource: Resource) {
  if (!fetched || texts.some(({ needs }) => needs.flaw || needs.readsAll)) return undefined;
  const spec = specOf(resource);
  const unused = new Set(fetched);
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
  if (isBlank(spec, 'dataFrom') && texts.some(({ needs }) => absentKeys(needs, fetched).length)) return undefined;
  const index = asList(spec.data).findIndex((item) => unused.has(textAt(item, 'secretKey') ?? ''));
  return { path: ['data', index, 'secretKey'], what: listed([...unused].map((key) => `\`${key}\``)) };
}
