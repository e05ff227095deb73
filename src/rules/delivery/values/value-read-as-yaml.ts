import { offsetOf } from '../../../manifests/document';
import { shownField } from '../../../manifests/field-names';
import { mappingAt } from '../../../manifests/value';
import type { Rule } from '../../rule';
import { isPlaceholder } from '../../secrets/credentials';

const meanings = new Map([
  ['#', 'a comment'],
  ['!', 'a tag'],
  ['&', 'an anchor'],
]);

/** One word after the key. A comment that is meant as one has a space after its `#`, and YAML's own tags have two `!`. */
const swallowed = /^[^:\s]+:[ \t]+([#!&])(?!!(?:str|null|binary)\b)(\S{4,})[ \t]*(?:\s#.*)?$/;

export const valueReadAsYaml: Rule = {
  id: 'value-read-as-yaml',
  summary: 'An unquoted value starts with a character that YAML gives a meaning, so the Secret gets nothing',
  severity: 'warning',
  effect: 'wrong',
  kinds: ['Secret'],
  resource(resource, report) {
    for (const map of ['stringData', 'data']) {
      for (const [key, value] of Object.entries(mappingAt(resource.value, map))) {
        if (value !== null && value !== '') continue;
        const site = resource.siteOf([map, key], 'key');
        const { file } = site.document;
        const { line, column } = file.positionOf(offsetOf(site));
        const [, sign = '', rest = ''] = swallowed.exec(file.line(line).slice(column - 1, column + 1000)) ?? [];
        const meaning = meanings.get(sign);
        if (!meaning || isPlaceholder(rest) || (sign === '&' && file.text.includes(`*${rest}`))) continue;
        report({
          site,
          message: `YAML reads what stands after ${shownField([map, key])} of ${resource.title} as ${meaning}, so the value is empty. If it is a secret, it is also readable in Git.`,
          advice:
            'Put the value in quotes. If it is a secret, rotate it, and encrypt the new one or fetch it from a store.',
        });
      }
    }
  },
};
