import { cached, unique } from '../../util/collections';
import type { Document, Guard } from '../document';
import type { Roles } from './roles';
import { type Block, type Branch, chainOf, type Piece, piecesIn } from './template';

type Conditions = Pick<Document, 'conditional' | 'guards' | 'speculative' | 'versionChosenBy'>;

/** What decides whether Helm prints a document that is made of these pieces. */
export function conditionsOf(pieces: readonly Piece[], roles: Roles): Conditions {
  const around = (header: Piece['header']) =>
    unique(pieces.filter((piece) => piece.header === header).flatMap(({ branch }) => chainOf(branch)));
  const aroundKind = around('kind');
  return {
    conditional: aroundKind.length > 0,
    guards: aroundKind.flatMap(guardsOf),
    // What the cluster serves and what the values say go together in any way.
    speculative: [true, false].some((ofCluster) =>
      joinsUnrelatedBranches(pieces, roles, (branch) => asksCluster(branch) === ofCluster),
    ),
    versionChosenBy: versionChooser(around('apiVersion'), aroundKind),
  };
}

/** A branch is taken when its own condition holds, and those of the branches before it do not. */
function guardsOf(branch: Branch): Guard[] {
  // Inside `with` or `range` the dot is something else.
  const root = chainOf(branch.block.parent).every(({ block }) => block.keyword === 'if')
    ? /^\$?\.Values\./
    : /^\$\.Values\./;
  const guardIn = (term: string, wanted: boolean): Guard[] => {
    const [, not, field = ''] = /^(not\s+)?([$.\w]+)$/.exec(term) ?? [];
    return root.test(field) ? [{ path: field.replace(root, '').split('.'), wanted: wanted === !not }] : [];
  };
  const conditionOf = ({ opener }: Branch) =>
    opener.body.replace(/^(?:else\s*)?(?:if|with|range)?\s*(?:\$[\w, $]*:=\s*)?/, '');
  const own = conditionOf(branch);
  const isPlainAnd = /^and(?:\s+(?:[$.\w]+|\([^()]*\)))+$/.test(own);
  const terms = isPlainAnd ? Array.from(own.matchAll(/\(([^()]*)\)|\S+/g), (match) => match[1] ?? match[0]) : [own];
  const earlier = branch.block.branches.slice(0, branch.block.branches.indexOf(branch));
  return [
    ...terms.flatMap((term) => guardIn(term.trim(), true)),
    ...earlier.flatMap((each) => guardIn(conditionOf(each), false)),
  ];
}

const asksCluster = ({ block }: Branch): boolean => block.branches[0]?.opener.body.includes('.Capabilities') === true;

function joinsUnrelatedBranches(pieces: readonly Piece[], roles: Roles, counts: (branch: Branch) => boolean): boolean {
  const conditionOf = ({ block }: Branch) => roles.get(block)?.condition;
  // A block that is always taken because others depend on its keys says little about the rest.
  const isDecision = ({ block }: Branch) => block.branches.length > 1 || roles.get(block)?.standIn !== undefined;
  const shown = pieces.filter(({ place, header }) => place !== 'comment' && header !== 'separator');
  const chains = unique(shown.map(({ branch }) => branch)).map((branch) =>
    chainOf(branch).filter(isDecision).filter(counts),
  );
  const longest = chains.reduce((a, b) => (b.length > a.length ? b : a), []);
  const conditions = new Set(longest.map(conditionOf));
  return chains.some((chain) => chain.some((branch) => !conditions.has(conditionOf(branch))));
}

function versionChooser(aroundVersion: Branch[], aroundKind: Branch[]): Document['versionChosenBy'] {
  const choosing = aroundVersion.filter((branch) => !aroundKind.includes(branch) || offersVersions(branch.block));
  if (choosing.some(asksCluster)) return 'cluster';
  const guardsVersion = ({ opener }: Branch) => /APIVersions\.Has\s+"[^"]*\//.test(opener.body);
  return choosing.length || aroundVersion.some(guardsVersion) ? 'values' : undefined;
}

const offers = new WeakMap<Block, boolean>();

/** Whether two branches start with different versions of one API group. */
function offersVersions(block: Block): boolean {
  return cached(offers, block, () => {
    const firstVersion = ({ nodes }: Branch) => piecesIn(nodes).find(({ header }) => header === 'apiVersion')?.text;
    const versions = unique(block.branches.flatMap((branch) => firstVersion(branch) ?? []));
    return unique(versions.map((line) => line.split('/')[0])).length < versions.length;
  });
}
