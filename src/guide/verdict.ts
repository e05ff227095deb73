import { catalogOf } from '../catalog/catalog';
import { compareReleases } from '../catalog/releases';
import type { Judged } from '../findings/judge';
import type { Manifest } from '../manifests/manifest';
import { pathOf } from '../rules/upgrades/moves';
import type { Move } from '../rules/upgrades/notes';
import { unique } from '../util/collections';
import { count, listed } from '../util/words';
import type { Stage } from './guide';
import { upgradeNotesOf } from './notes';

export const amountOf = (resources: readonly Manifest[]): string =>
  count(unique(resources.map(({ document }) => document)).length, 'resource');

/** The newest release on record, if the move goes past it. */
export function lastOnRecord({ operator, from, to }: Move): string | undefined {
  const newest = catalogOf(operator.id).releases.at(-1);
  return newest && [from, to].some((release) => compareReleases(release, newest) > 0) ? newest : undefined;
}

export function verdictOn(move: Move, stages: readonly Stage[], needsCare: boolean, breaks: boolean): string {
  if (move.from === move.to)
    return 'That is the same release. If the pin has moved already, give the old one as `--from`.';
  const stops = pathOf(move).slice(1, -1);
  const none = move.resources.length ? '' : 'None of its resources are in this repository, so none were checked. ';
  if (stops.length) return `${none}Do not go there in one step. Stop at ${listed(stops)} on the way.`;
  const known = lastOnRecord(move) ? 'on record' : 'that changes';
  if (!needsCare) return none.trim() || `Nothing ${known} affects the ${amountOf(move.resources)} here.`;
  if (!breaks) return `${none}${none ? 'Go' : 'The manifests still apply, but go'} through the steps before you merge.`;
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
  const [newest, successor] = [lastOnRecord(move), upgradeNotesOf(operator).successor?.operator];
  const fix = `\`secrets-preflight fix --to ${operator.id}=${to}\``;
  return [
    refused.length > 0 && `${versionsOf(refused)} is refused already, in ${amountOf(refused)}: run ${fix}.`,
    deprecated.length > 0 && `${versionsOf(deprecated)} is deprecated in ${to}: once that runs, convert with ${fix}.`,
    newest && `What changed after ${newest} is not on record, so read its release notes.`,
    successor && `It is retired: \`secrets-preflight guide ${successor} --to RELEASE\` hands its Secrets over.`,
  ].flatMap((remark) => remark || []);
}
