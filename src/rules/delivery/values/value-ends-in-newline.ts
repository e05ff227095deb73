import { shownField } from '../../../manifests/field-names';
import type { Rule } from '../../rule';
import { visibleAt } from './visible';

/** One line of text, where random bytes would end so by chance. */
const lineWithEnding = /^[ -~]+\r?\n$/;

export const valueEndsInNewline: Rule = {
  id: 'value-ends-in-newline',
  summary: 'A one-line value keeps its newline, and reaches an environment variable that way',
  severity: 'warning',
  effect: 'wrong',
  referrer({ from, readers }, report, { graph }) {
    for (const reader of graph.hasPlainSecrets ? readers : []) {
      if (reader.kind !== 'Secret' || (reader.via !== 'env' && reader.via !== 'envFrom')) continue;
      for (const { resource, keys } of graph
        .resolve(reader)
        .likeliest()
        .flatMap(({ writers }) => writers)) {
        if (resource.kind !== 'Secret') continue;
        for (const key of reader.key === undefined ? keys.names : [reader.key]) {
          const { path, text } = visibleAt(resource, key) ?? {};
          // A newline after JSON does no harm.
          if (!path || !text || !lineWithEnding.test(text) || /^[[{]/.test(text)) continue;
          report({
            site: resource.siteOf(path, 'key'),
            subject: from,
            key: `${resource.name} ${key}`,
            message: `${shownField(path)} of ${resource.title} ends in a newline, which ${from.title} gets as part of an environment variable.`,
            cause: 'A value ends in a newline, which becomes part of an environment variable.',
            advice:
              path[0] === 'data'
                ? 'Encode it with `printf %s VALUE | base64`, since `echo` adds a newline.'
                : 'Write it on one line, or under `|-`.',
            related: [{ site: from.siteOf(reader.path), message: `${from.title} reads it here.` }],
          });
        }
      }
    }
  },
};
