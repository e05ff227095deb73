import { catalogOf } from '../../catalog/catalog';
import type { Operator } from '../../catalog/operator';
import { compareReleases, parseRelease } from '../../catalog/releases';
import { fileOf, offsetOf } from '../../manifests/document';
import type { Snapshot } from '../../secrets/snapshot';
import type { SourceFile } from '../../tree/source-file';
import { pairUp } from '../../util/collections';
import type { Rule } from '../rule';

const version = /(?<![\w.])v?(\d+\.\d+\.\d+)(?![\w.])/g;
/** Prose, and lists of the libraries that a program is built with. */
const notDeployed =
  /\.(?:md|mdx|rst|adoc|html|go|sum|mod|lock|png|jpe?g|gif|tgz|gz|zip)$|-lock\.\w+$|(?:^|\/)(?:CHANGELOG|\.secrets-preflight)/i;
const linesAround = 3;

export const pinNotRead: Rule = {
  id: 'pin-not-read',
  summary: 'The change seems to bump an operator, in a form that the check cannot read',
  severity: 'warning',
  effect: 'advice',
  change({ base, head, bumps }, report) {
    const operators = head.settings.operators.filter(
      (operator) =>
        operator.upstream &&
        !bumps.some((bump) => bump.operator === operator) &&
        head.resourcesOf(operator.id).some(({ isInUse }) => isInUse),
    );
    if (!operators.length) return;
    for (const file of head.sources.tree.values()) {
      const earlier = base.sources.tree.get(file.path);
      if (!earlier || earlier === file || notDeployed.test(file.path)) continue;
      if (head.targets.leftOutAt(file.path)) continue;
      // A chart that is newer than the catalog moves no release that we know of, and is listed as not checked.
      const lineAt = (offset: number) => file.positionOf(offset).line;
      const pinLines = head.pinned.inForce.flatMap(({ site, releases }) =>
        site && releases.length && fileOf(site) === file ? lineAt(offsetOf(site)) : [],
      );
      const moves = versionMovesIn(earlier, file).filter(({ offset }) => !pinLines.includes(lineAt(offset)));
      for (const operator of moves.length ? operators : []) {
        const move = moves.find((each) => mayBump(operator, each, head));
        if (!move) continue;
        report({
          site: { file, offset: move.offset },
          key: operator.id,
          message: `This may move ${operator.title} from ${move.from} to ${move.to}, but it is not read as a pin, so its resources were not judged against the new release.`,
          advice: `If it does, check with \`--operator ${operator.id}=RELEASE\`, and keep the release under \`operators\` in the config.`,
        });
      }
    }
  },
};

interface VersionMove {
  readonly from: string;
  readonly to: string;
  readonly offset: number;
  /** The text that may say what the version belongs to. */
  readonly context: string;
}

/** The lines that differ in nothing but a version. */
function versionMovesIn(before: SourceFile, after: SourceFile): VersionMove[] {
  const versionsIn = (file: SourceFile) =>
    Array.from(file.text.matchAll(version), ({ 1: number = '', index }) => {
      const { line, column } = file.positionOf(index);
      return { number, index, line, before: file.line(line).slice(Math.max(0, column - 200), column - 1) };
    }).filter(({ before: text }) => !/(?:^|\s)(?:#|\/\/)|\$schema/.test(text));
  const { onlyBefore, onlyAfter } = pairUp(versionsIn(before), versionsIn(after), [
    (each) => `${each.before}${each.number}`,
  ]);
  // In a manifest or a chart, a name on another line is more likely a namespace or a dependency.
  const reach = /^(?:apiVersion|resources|helmCharts):/m.test(after.text) ? 0 : linesAround;
  return pairUp(onlyBefore, onlyAfter, [(each) => each.before]).pairs.map(({ before: was, after: is }) => ({
    from: was.number,
    to: is.number,
    offset: is.index,
    context: [
      is.before,
      ...Array.from({ length: 2 * reach + 1 }, (_, step) => after.line(is.line - reach + step).slice(0, 300)),
    ].join('\n'),
  }));
}

function mayBump(operator: Operator, { from, to, context }: VersionMove, { pinned }: Snapshot): boolean {
  const words = context.toLowerCase().replaceAll('_', '-');
  const name = operator.distribution?.chart?.name ?? operator.id;
  if (!new RegExp(`(?<![a-z])${name}(?![a-z]|\\.io|-(?!v?\\d|version|chart|helm|tag|operator\\b))`).test(words))
    return false;
  const { releases, charts } = catalogOf(operator.id);
  const releaseOf = (number: string) => (Object.hasOwn(charts, number) ? charts[number] : undefined) ?? number;
  const isKnown = (number: string) => releases.includes(releaseOf(number));
  const isNewer = (number: string) =>
    Boolean(parseRelease(number)) && compareReleases(number, releases.at(-1) ?? number) > 0;
  // The line only catches up with a release that is judged already.
  const isJudged = pinned.inForce.some((pin) => pin.operator === operator && pin.releases.includes(releaseOf(to)));
  return !isJudged && [from, to].every((number) => isKnown(number) || isNewer(number));
}
