import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../../util/collections';
import { textAt, valueAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import type { Rule } from '../../../rules/rule';
import { isFetching, type Request, requestsOf, siteIn, specOf } from '../spec';

export const esoDeletionPolicy: Rule = {
  id: 'eso-deletion-policy',
  summary: 'A remote reference changes under a deletionPolicy that turns "not found" into a deleted key',
  severity: 'warning',
  effect: 'deleted',
  change({ edited }, report) {
    for (const { before, after } of edited) {
      const policy = isFetching(after) ? textAt(specOf(after), 'target', 'deletionPolicy') : undefined;
      if ((policy !== 'Delete' && policy !== 'Merge') || before.version === 'v1alpha1') continue;
      const repointed = repointedRequest(before, after);
      if (!repointed) continue;
      report({
        subject: after,
        site: siteIn(after, [...repointed.path, repointed.field], 'key'),
        message:
          `Under \`deletionPolicy: ${policy}\`, if the provider does not find this new reference, ${after.title} ` +
          `drops the key without an error${policy === 'Delete' ? ', and deletes the Secret when no key is left' : ''}.`,
        advice:
          'Check that the remote secret exists, or use `deletionPolicy: Retain`, which fails and keeps the Secret.',
        related: [{ site: siteIn(after, ['target', 'deletionPolicy']), message: 'The policy.' }],
      });
    }
  },
};

/** One that fills the same keys as before from another remote secret. */
function repointedRequest(before: Resource, after: Resource): Request | undefined {
  const slotOf = ({ item, field }: Request) => textAt(item, 'secretKey') ?? field;
  const addressOf = ({ item, field }: Request) =>
    ['key', 'property', 'version', 'path', 'name', 'tags'].map((part) => valueAt(item, field, part));
  const earlier = groupBy(requestsOf(specOf(before)), slotOf);
  return [...groupBy(requestsOf(specOf(after)), slotOf)].flatMap(([slot, requests]) => {
    const old = earlier.get(slot)?.map(addressOf) ?? [];
    return requests.length > old.length
      ? []
      : requests.filter((each, index) => !isDeepStrictEqual(addressOf(each), old[index]));
  })[0];
}
