import { shownKey } from '../../../manifests/field-names';
import { isMapping, lacks, type Mapping, type Path, textAt, type Value, valueAt } from '../../../manifests/value';
import { isBlank } from '../../../rules/fields';
import type { Rule } from '../../../rules/rule';
import { asList, asMapping, fetchingKinds, outlineOf, pathIn, releasesSince, siteIn, specOf } from '../spec';
import { lacksWebhook } from '../webhook';

interface Rejection {
  /** From the spec. */
  readonly path: Path;
  /** The first release that checks it. */
  readonly from: string;
  /** Completes "... because it". */
  readonly what: string;
  readonly advice: string;
  /** What the operator does with it before that release, when that is no better. */
  readonly earlier?: string;
}

export const esoWebhook: Rule = {
  id: 'eso-webhook',
  summary: 'An ExternalSecret passes the schema, but the admission webhook rejects it',
  severity: 'error',
  effect: 'fails',
  kinds: fetchingKinds,
  resource(resource, report, snapshot) {
    if (resource.version === 'v1alpha1') return;
    const spec = specOf(resource);
    const rejections: Rejection[] = [];
    if (!resource.partial && !outlineOf(resource).items) judgeEmptiness(resource.value, pathIn(resource), rejections);
    judgePolicies(spec, rejections);
    if (!resource.partial) judgeKeys(spec, rejections);
    if (!resource.partial) asList(spec.dataFrom).forEach((item, index) => judgeDataFrom(item, index, rejections));
    judgeTemplate(asMapping(spec.target), rejections);

    for (const { path, from, what, advice, earlier } of rejections) {
      if (snapshot.validator.isInvalidAt(resource, ...pathIn(resource, ...(earlier ? [] : path)))) continue;
      const rejected = resource.kind === 'ExternalSecret' ? resource.title : `each ExternalSecret of ${resource.title}`;
      const releases = releasesSince(resource, from);
      const site = siteIn(resource, path);
      if (earlier && releases && resource.runs(releases) === 'never') {
        report({
          site,
          message: `${resource.title} ${what}, so ${earlier}.`,
          advice,
          severity: 'warning',
          effect: 'wrong',
        });
      } else if (lacksWebhook(resource)) {
        const message = `${resource.title} ${what}. The webhook would reject that, but it is switched off, so it reaches the operator unchecked.`;
        report({ site, message, advice, releases, severity: 'warning', effect: 'wrong' });
      } else {
        const message = `${releases ? `From ${from} the` : 'The'} webhook rejects ${rejected} because it ${what}.`;
        report({ site, message, advice, releases });
      }
    }
  },
};

function judgeEmptiness(value: Mapping, specPath: Path, rejections: Rejection[]): void {
  if (!isBlank(value, ...specPath, 'data') || !isBlank(value, ...specPath, 'dataFrom')) return;
  rejections.push({
    path: ['data'],
    from: '0.9.9',
    what: 'has neither `data` nor `dataFrom`',
    advice: 'List what to fetch under `data` or `dataFrom`.',
    earlier: 'it fetches nothing',
  });
}

function judgePolicies({ target }: Mapping, rejections: Rejection[]): void {
  const { deletionPolicy: deletion, creationPolicy: creation } = asMapping(target);
  if (typeof deletion !== 'string' || typeof creation !== 'string') return;
  const clashes =
    deletion === 'Delete'
      ? creation === 'Merge' || creation === 'None' || creation === 'CreateOrMerge'
      : deletion === 'Merge' && creation === 'None';
  if (!clashes) return;
  rejections.push({
    path: ['target', 'deletionPolicy'],
    from: '0.5.0',
    what: `has \`deletionPolicy: ${deletion}\` with \`creationPolicy: ${creation}\``,
    advice: 'Use `deletionPolicy: Retain`, or `creationPolicy: Owner`.',
  });
}

function judgeKeys(spec: Mapping, rejections: Rejection[]): void {
  const data = asList(spec.data);
  const [first, second] = data;
  // Nearly all have one or two keys, and need no set.
  if (data.length < 2 || (data.length === 2 && asMapping(first).secretKey !== asMapping(second).secretKey)) return;
  const seen = new Set<Value | undefined>();
  data.forEach((item, index) => {
    const { secretKey } = asMapping(item);
    if (typeof secretKey === 'string' && seen.has(secretKey) && retains(spec)) {
      rejections.push({
        path: ['data', index, 'secretKey'],
        from: '0.9.12',
        what: `has the \`secretKey\` ${shownKey(secretKey)} twice`,
        advice: 'Rename or remove one of the two.',
      });
    }
    seen.add(secretKey);
  });
}

const retains = (spec: Mapping): boolean =>
  lacks(spec, 'target', 'deletionPolicy') || textAt(spec, 'target', 'deletionPolicy') === 'Retain';

function judgeDataFrom(item: Value, index: number, rejections: Rejection[]): void {
  if (!isMapping(item)) return;
  const { extract, find, sourceRef } = item;
  if (isMapping(extract) && !find && !sourceRef) return;
  const reject = (what: string, advice: string) =>
    rejections.push({ path: ['dataFrom', index], from: '0.9.17', what: `has a \`dataFrom\` item ${what}`, advice });
  if ([extract, find, asMapping(sourceRef).generatorRef].filter(isMapping).length > 1) {
    reject(
      'with more than one of `extract`, `find` and `generatorRef`',
      'Give each its own item, with a `-` before it.',
    );
  } else if (['extract', 'find', 'sourceRef'].every((field) => lacks(item, field))) {
    reject(
      'with none of `extract`, `find` and `sourceRef`',
      'Add one. A `rewrite` goes in the item whose keys it renames.',
    );
  } else if (isMapping(sourceRef) && lacks(sourceRef, 'generatorRef') && lacks(sourceRef, 'storeRef')) {
    reject('with an empty `sourceRef`', 'Name a `storeRef` or a `generatorRef` in it, or remove it.');
  }
}

function judgeTemplate({ template, manifest }: Mapping, rejections: Rejection[]): void {
  const { type, templateFrom } = asMapping(template);
  if (!type && !templateFrom) return;
  const targets = asList(templateFrom).map((source) => textAt(source, 'target')?.toLowerCase());
  const mintsToken =
    type === 'bootstrap.kubernetes.io/token' ||
    (type === 'kubernetes.io/service-account-token' &&
      (targets.includes('annotations') ||
        valueAt(template, 'metadata', 'annotations', 'kubernetes.io/service-account.name') !== undefined));
  if (mintsToken) {
    rejections.push({
      path: ['target', 'template', 'type'],
      from: '2.4.1',
      what: `would make a Secret of type \`${type}\` that grants access to the cluster`,
      advice: 'Create that Secret by other means.',
    });
  }
  if (manifest && textAt(manifest, 'kind') !== 'Secret') return;
  targets.forEach((target, index) => {
    if (!target || ['data', 'labels', 'annotations'].includes(target)) return;
    rejections.push({
      path: ['target', 'template', 'templateFrom', index, 'target'],
      from: '2.9.0',
      what: 'has a `templateFrom` target that a Secret does not allow',
      advice: 'Use `Data`, `Labels` or `Annotations`.',
    });
  });
}
