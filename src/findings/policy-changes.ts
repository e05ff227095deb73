import { isDeepStrictEqual } from 'node:util';
import { mappingAt } from '../manifests/value';
import type { Change } from '../secrets/change';
import type { SourceFile } from '../tree/source-file';
import { pairUp, unique } from '../util/collections';
import { listed } from '../util/words';
import type { PolicyChange } from './finding';
import type { ShowPath } from './locate';
import { suppressionsIn } from './suppressions';

/** A pull request can silence the check that judges it, so the reviewer is told when it touches the means. */
export const policyChanges = (change: Change, show: ShowPath): PolicyChange[] =>
  [...configChange(change), ...addedSuppressions(change)].map((each) => ({ ...each, file: show(each.file) }));

function configChange({ base, head }: Change): PolicyChange[] {
  const [before, after] = [base.settings.config.document, head.settings.config.document];
  const [was, is] = [mappingAt(before?.value), mappingAt(after?.value)];
  const keys = unique([...Object.keys(is), ...Object.keys(was)]).filter((key) => !isDeepStrictEqual(was[key], is[key]));
  const file = (after ?? before)?.file;
  if (!file || !keys[0]) return [];
  const line = after ? file.positionOf(after.offsetOf([keys[0]], 'key')).line : 1;
  const verb = (!before && 'adds') || (!after && 'removes') || 'changes';
  return [{ file: file.path, line, message: `${verb} the config: ${listed(keys.map((key) => `\`${key}\``))}` }];
}

function addedSuppressions({ base, head }: Change): PolicyChange[] {
  const inEditedFiles = (files: readonly SourceFile[], other: Change['base']) =>
    files
      .filter((file) => other.sources.tree.get(file.path) !== file)
      .flatMap((file) =>
        suppressionsIn(file).map(({ line, rules, covers }) => ({
          file: file.path,
          line,
          covered: covers ? file.line(covers).trim() : '',
          message: `suppresses ${listed(rules.map((rule) => `\`${rule}\``))}${covers ? '' : ' in the whole file'}`,
        })),
      );
  return pairUp(inEditedFiles(base.sources.scanned, head), inEditedFiles(head.sources.scanned, base), [
    ({ file, message, covered }) => `${file}\0${message}\0${covered}`,
  ]).onlyAfter.map(({ file, line, message }) => ({ file, line, message }));
}
