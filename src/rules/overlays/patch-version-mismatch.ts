import { groupBy } from '../../util/collections';
import { below } from '../../manifests/document';
import type { Selection } from '../../manifests/kustomize/step';
import { Manifest } from '../../manifests/manifest';
import { listAt, textAt } from '../../manifests/value';
import type { Rule } from '../rule';

/** A patch that only sets the API version has nothing left to do once the object has that version. */
const isSpent = ({ patches }: Selection, { apiVersion }: Manifest): boolean =>
  patches().length > 0 &&
  patches().every(
    ({ value }) =>
      listAt(value).length > 0 &&
      listAt(value).every((entry) => textAt(entry, 'path') === '/apiVersion' && textAt(entry, 'value') === apiVersion),
  );

export const patchVersionMismatch: Rule = {
  id: 'patch-version-mismatch',
  summary: 'A Kustomize patch selects an API version that its resource does not have',
  severity: 'error',
  effect: 'wrong',
  tree({ built, kinds }, report) {
    // During a migration people list one patch twice, once for each version.
    for (const twins of groupBy(built.selections, ({ overlay, source }) => `${overlay}\0${source}`).values()) {
      if (!twins.some(({ missed }) => missed.length)) continue;
      const reached = new Set(twins.flatMap(({ matched }) => matched.map(({ document }) => document)));
      for (const selection of twins) {
        const { site, targeted, matched, missed } = selection;
        const subject = missed
          .filter(({ document }) => !reached.has(document))
          .map(({ document, value }) => new Manifest(document, value))
          .find((manifest) => kinds.operatorOf(manifest) && !isSpent(selection, manifest));
        if (!subject) continue;

        const at = below(site, targeted ? 'version' : 'apiVersion');
        const selected = textAt(at.document.value, ...at.path) ?? 'another version';
        const actual = targeted ? subject.version : subject.apiVersion;
        const outcome = targeted
          ? 'Kustomize skips the patch without a word, so the resource is applied with the values of its base.'
          : 'Kustomize finds nothing to patch and stops, so nothing in this overlay is applied.';
        report({
          site: at,
          subject,
          key: selection.overlay,
          // It still reaches others, so the narrow choice may be meant.
          severity: matched.length ? 'warning' : 'error',
          effect: targeted ? 'wrong' : 'fails',
          message: `This patch selects \`${selected}\`, but ${subject.title} is \`${actual}\`. ${outcome}`,
          cause: `A patch selects \`${selected}\`, but its resource is \`${actual}\`. ${outcome}`,
          advice: targeted ? `Select \`${actual}\`, or leave \`version\` out.` : `Write the patch as \`${actual}\`.`,
          related: [{ site: subject.siteOf(['apiVersion']), message: `${subject.title} is declared here` }],
          fix: matched.length
            ? undefined
            : {
                safety: 'review',
                description: `Select ${actual}. The patch then applies again, which changes what the overlay produces.`,
                edits: [{ op: 'set', site: at, value: actual }],
              },
        });
      }
    }
  },
};
