import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../deploy/config';
import type { Document } from '../manifests/document';
import { mappingAt } from '../manifests/value';
import type { Change } from '../secrets/change';
import { nameOf } from '../tree/paths';
import type { SourceFile } from '../tree/source-file';
import { pairUp, unique } from '../util/collections';
import { listed } from '../util/words';
import type { PolicyChange } from './finding';
import type { ShowPath } from './locate';
import { type SuppressionPolicy, suppressionsIn } from './suppressions';

/** A pull request can silence the check that judges it, so the reviewer is told when it touches the means. */
export function policyChanges(change: Change, show: ShowPath): PolicyChange[] {
  const [before, after] = [change.base.settings.config, change.head.settings.config];
  const { requireReason }: Config & SuppressionPolicy = after;
  const suppressions = addedSuppressions(change).map(({ file, message, suppression: { line, hasReason } }) => ({
    file,
    line,
    message: requireReason && !hasReason ? `${message}, without the reason that it needs to count` : message,
  }));
  return [
    ...configChange(before.document, after.document),
    ...configChange(before.shared, after.shared),
    ...suppressions,
  ].map((each) => ({ ...each, file: show(each.file) }));
}

function configChange(before: Document | undefined, after: Document | undefined): PolicyChange[] {
  const [was, is] = [mappingAt(before?.value), mappingAt(after?.value)];
  const keys = unique([...Object.keys(is), ...Object.keys(was)]).filter((key) => !isDeepStrictEqual(was[key], is[key]));
  const file = (after ?? before)?.file;
  if (!file || !keys[0]) return [];
  const line = after ? file.positionOf(after.offsetOf([keys[0]], 'key')).line : 1;
  const verb = (!before && 'adds') || (!after && 'removes') || 'changes';
  return [{ file: file.path, line, message: `${verb} the config: ${listed(keys.map((key) => `\`${key}\``))}` }];
}

/** Those that the base does not have on the same text, in the same file or in one of that name that moved. */
export function addedSuppressions({ base, head }: Change) {
  const inEditedFiles = (files: readonly SourceFile[], other: Change['base']) =>
    files
      .filter((file) => other.sources.tree.get(file.path) !== file)
      .flatMap((file) =>
        suppressionsIn(file).map((suppression) => {
          const { rules, covers } = suppression;
          const message = `suppresses ${listed(rules.map((rule) => `\`${rule}\``))}${covers ? '' : ' in the whole file'}`;
          return {
            file: file.path,
            suppression,
            message,
            what: `${message}\0${covers ? file.line(covers).trim() : ''}`,
          };
        }),
      );
  return pairUp(inEditedFiles(base.sources.scanned, head), inEditedFiles(head.sources.scanned, base), [
    ({ file, what }) => `${file}\0${what}`,
    ({ file, what }) => `${nameOf(file)}\0${what}`,
  ]).onlyAfter;
}
