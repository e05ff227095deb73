import { identityOf } from '../../secrets/names';
import { directoryOf } from '../../tree/paths';
import type { Rule } from '../rule';
import { isStandIn } from './unapplied';

export const writerNotListed: Rule = {
  id: 'writer-not-listed',
  summary: 'The change adds a secret resource in a file that its kustomization does not list',
  severity: 'warning',
  effect: 'wrong',
  change({ base, head }, report) {
    const added = head.resources.filter(({ unlisted, file }) => unlisted && !base.sources.tree.has(file));
    if (!added.length) return;
    // A file that only moves is as unlisted as it was.
    const earlier = new Set(base.resources.filter(({ unlisted }) => unlisted).map((each) => identityOf(each)));
    for (const resource of added) {
      const { file, leftOut, document } = resource;
      const kustomization = head.overlays.kustomizations.get(directoryOf(file));
      if (!kustomization || leftOut === 'aside' || document.form !== 'plain') continue;
      if (isStandIn(resource) || head.overlays.commentsOut(file) || earlier.has(identityOf(resource))) continue;
      report({
        subject: resource,
        site: resource.siteOf(['metadata', 'name']),
        message: `${resource.title} is new, and the kustomization beside it does not list its file, so it is never applied.`,
        advice: 'List the file under `resources`, or under `patches` if it is one.',
        related: [{ site: kustomization.siteOf(['resources']), message: 'The kustomization.' }],
      });
    }
  },
};
