import { textAt } from '../../../manifests/value';
import { isFilledInLater, omits, settingFix } from '../../../rules/fields';
import type { Rule } from '../../../rules/rule';
import { howToWriteItemPath, isItemPath } from '../item-path';

const field = ['spec', 'itemPath'];

export const onePasswordItemPath: Rule = {
  id: 'onepassword-item-path',
  summary: 'A OnePasswordItem has no itemPath, or one in a form that the operator does not read',
  severity: 'error',
  effect: 'fails',
  resource(resource, report, snapshot) {
    const path = textAt(resource.value, ...field);
    const isWrong = path
      ? !isItemPath(path)
      : omits(resource, ...field) && !snapshot.validator.isInvalidAt(resource, 'spec');
    if (!isWrong) return;
    const [, vault, item] = /^op:\/\/([^/]+)\/([^/]+)$/.exec(path ?? '') ?? [];
    report({
      site: resource.siteOf(field),
      message: `${resource.title} has ${path ? 'an `itemPath` that the operator cannot read' : 'no `itemPath`'}, so no Secret is written.`,
      advice: howToWriteItemPath,
      severity: resource.partial || isFilledInLater(path ?? '') ? 'warning' : 'error',
      fix: item
        ? settingFix(resource, field, `vaults/${vault}/items/${item}`, 'Writes the `op://` reference as a path.')
        : undefined,
    });
  },
};
