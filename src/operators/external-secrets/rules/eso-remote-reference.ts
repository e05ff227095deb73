import { isMapping, lacks, type Path, textAt, type Value } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { isBlank, settingFix } from '../../../rules/fields';
import type { Problem, Rule } from '../../../rules/rule';
import type { Snapshot } from '../../../secrets/snapshot';
import { isBrokenRegexp } from '../../../util/go/regexp';
import { asList, asMapping, fetchingKinds, pathIn, siteIn, specOf } from '../spec';
import { providerFor } from '../stores';

/** The providers whose `GetAllSecrets` refuses to find everything. */
const needCriterion = ['aws', 'fake', 'gcpsm', 'kubernetes'];

export const esoRemoteReference: Rule = {
  id: 'eso-remote-reference',
  summary: 'An item of data or dataFrom asks the store for nothing, or for something that it cannot find',
  severity: 'warning',
  effect: 'fails',
  kinds: fetchingKinds,
  resource(resource, report, snapshot) {
    const { data, dataFrom } = specOf(resource);
    const judge = (list: string, index: number, problem: Problem | undefined) => {
      if (problem && !snapshot.validator.isInvalidAt(resource, ...pathIn(resource, list, index))) report(problem);
    };
    asList(data).forEach((item, index) => {
      const { remoteRef } = asMapping(item);
      if (isOdd(remoteRef)) judge('data', index, keyProblem(resource, remoteRef, ['data', index, 'remoteRef']));
    });
    asList(dataFrom).forEach((item, index) => judge('dataFrom', index, itemProblem(resource, item, index, snapshot)));
  },
};

const isPadded = (text: Value | undefined): text is string => typeof text === 'string' && text !== text.trim();

function isOdd(remote: Value | undefined): boolean {
  const { key, property } = asMapping(remote);
  return key === '' || isPadded(key) || isPadded(property);
}

function keyProblem(resource: Resource, remote: Value | undefined, path: Path): Problem | undefined {
  const field = ['key', 'property'].find((each) => isPadded(textAt(remote, each)));
  if (field) {
    const at = pathIn(resource, ...path, field);
    return {
      site: resource.siteOf(at),
      message: `The remote \`${field}\` starts or ends with a space or a line break, so the store is unlikely to find it for ${resource.title}.`,
      advice: 'Remove it. A block that starts with `>` or `|` ends in a line break, and one with `>-` does not.',
      fix: settingFix(resource, at, textAt(remote, field)?.trim() ?? '', 'Asks for the name without the white space.'),
    };
  }
  // In a chart or a base, an empty key is a default that something else replaces.
  if (resource.partial || resource.build || resource.document.form !== 'plain') return undefined;
  return {
    site: siteIn(resource, [...path, 'key']),
    message: `The remote \`key\` is empty. Nearly every provider finds nothing under it, and ${resource.title} then fails to sync.`,
    advice: 'Name the secret in the store.',
  };
}

function itemProblem(resource: Resource, item: Value, index: number, snapshot: Snapshot): Problem | undefined {
  const { extract, find, sourceRef } = asMapping(item);
  const path = ['dataFrom', index];
  if (extract) return isOdd(extract) ? keyProblem(resource, extract, [...path, 'extract']) : undefined;
  if (isBrokenRegexp(textAt(find, 'name', 'regexp') ?? '')) {
    return {
      site: siteIn(resource, [...path, 'find', 'name', 'regexp']),
      message: `This is not a regular expression that Go reads, so ${resource.title} fails to sync.`,
      advice: 'Write it in RE2 syntax: `.*` for any text, and no look-around.',
      severity: 'error',
    };
  }
  if (resource.partial) return undefined;
  if (isMapping(find) && ['name', 'tags', 'path'].every((field) => isBlank(find, field))) {
    const provider = providerFor(resource, asMapping(sourceRef).storeRef ?? specOf(resource).secretStoreRef, snapshot);
    if (provider && !needCriterion.includes(provider.name)) return undefined;
    return {
      site: siteIn(resource, [...path, 'find'], 'key'),
      message: `A \`find\` has no \`name\`, \`tags\` or \`path\`. AWS, Google Cloud and Kubernetes refuse that, and ${resource.title} then fails to sync.`,
      advice: 'To find everything, write `name: {regexp: ".*"}`.',
    };
  }
  if (!asMapping(sourceRef).storeRef || !lacks(sourceRef, 'generatorRef') || !lacks(item, 'find')) return undefined;
  if (!lacks(item, 'extract')) return undefined;
  return {
    site: siteIn(resource, [...path, 'sourceRef'], 'key'),
    message: `A \`dataFrom\` item of ${resource.title} names a store and nothing to fetch, so the operator skips it without an error.`,
    advice: 'Add `extract` or `find` to this item.',
    effect: 'wrong',
  };
}
