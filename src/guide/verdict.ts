import { catalogOf } from '../catalog/catalog';
import { compareReleases } from '../catalog/releases';
import { handOverFor } from '../conversions/conversion';
import type { Judged } from '../findings/judge';
import type { Manifest } from '../manifests/manifest';
import { pathOf } from '../rules/upgrades/moves';
import type { Move } from '../rules/upgrades/notes';
import { unique } from '../util/collections';
import { count, listed } from '../util/words';
import type { Stage } from './guide';

export const amountOf = (resources: readonly Manifest[]): string =>
  count(unique(resources.map(({ document }) => document)).length, 'resource');

/** The newest release on record, if the move goes past it. */
export function lastOnRecord({ operator, from, to }: Move): string | undefined {
  const newest = catalogOf(operator.id).releases.at(-1);
  return newest && [from, to].some((release) => compareReleases(release, newest) > 0) ? newest : undefined;
}

/** Why no resource was judged, though the repository may hold some. */
function noneChecked({ operator, snapshot }: Move): string {
  const present = snapshot.resourcesOf(operator.id);
  return present.length
    ? `It has ${amountOf(present)} here, but none that is seen to be applied where the release moves, so none were checked. `
    : 'None of its resources are in this repository, so none were checked. ';
}

/** `headlines` say what changes for this repository, the weightiest first. */
export function verdictOn(
  move: Move,
  stages: readonly Stage[],
  needsCare: boolean,
  breaks: boolean,
  headlines: readonly string[],
): string {
  if (move.from === move.to)
    return lastOnRecord(move)
      ? `${move.to} runs already. To judge a later release, name it with \`--to\`.`
      : 'That is the same release. If the pin has moved already, give the old one as `--from`.';
  const stops = pathOf(move).slice(1, -1);
  const none = move.resources.length ? '' : noneChecked(move);
  if (stops.length) return `${none}Do not go there in one step. Stop at ${listed(stops)} on the way.`;
  const known = lastOnRecord(move) ? 'on record' : 'that changes';
  if (!needsCare) return none.trim() || `Nothing ${known} affects the ${amountOf(move.resources)} here.`;
  const [headline] = headlines;
  const further = headlines.length > 1 ? `The steps have ${count(headlines.length - 1, 'more change')}.` : '';
  if (!breaks)
    return [none.trim() || 'The manifests still apply.', headline ?? 'Go through the steps before you merge.', further]
      .join(' ')
      .trim();
  const pullRequests = stages.filter(({ where }) => where === 'pull request').length;
  const order = pullRequests > 1 ? `It takes ${pullRequests} pull requests, in this order` : 'Go through the steps';
  return `Merging only the bump breaks resources here. ${order}.`;
}

/** What the move does not bring about, but a reader should not take for sound. `judged` is about its resources. */
export function remarksOn(move: Move, judged: readonly Judged[], isConverted: boolean): string[] {
  const { operator, to } = move;
  const subjectsOf = (id: string, test: (each: Judged) => boolean) =>
    judged.flatMap((each) => (each.rule.id === id && test(each) && each.problem.subject) || []);
  const versionsOf = (resources: readonly Manifest[]) =>
    listed(unique(resources.map(({ version }) => `\`${version}\``)));
  const refused = subjectsOf(
    'api-version-unserved',
    ({ status, severity }) => status === 'existing' && severity === 'error',
  );
  const deprecated = isConverted ? [] : subjectsOf('api-version-deprecated', ({ status }) => status === 'new');
  const newest = lastOnRecord(move);
  const successor = move.resources.map((resource) => handOverFor(resource, undefined)).find(Boolean)?.successor;
  const fix = `\`secrets-preflight fix --to ${operator.id}=${to}\``;
  return [
    refused.length > 0 && `${versionsOf(refused)} is refused already, in ${amountOf(refused)}: run ${fix}.`,
    deprecated.length > 0 && `${versionsOf(deprecated)} is deprecated in ${to}: once that runs, convert with ${fix}.`,
    newest &&
      `The record ends at ${newest}, whose CRDs stood in for later ones. For what changed since, read https://github.com/${operator.upstream?.repository}/releases.`,
    successor &&
      `It is abandoned: \`secrets-preflight guide ${successor} --from ${operator.id} --to latest\` hands its Secrets over.`,
  ].flatMap((remark) => remark || []);
}
