import { catalogOf } from '../catalog/catalog';
import type { Release } from '../catalog/releases';
import { conversionsOf } from '../conversions/conversion';
import type { Judged } from '../findings/judge';
import { fileOf } from '../manifests/document';
import type { Resource } from '../releases/resource';
import { isDowngrade } from '../rules/upgrades/moves';
import type { Move } from '../rules/upgrades/notes';
import { servedVersions } from '../schema/crd';
import { cached, groupBy, unique } from '../util/collections';
import { listed } from '../util/words';
import { definitionsAt } from './crd-steps';
import type { Step } from './guide';
import { upgradeNotesOf } from './notes';
import { amountOf } from './verdict';

/** A step shows this many of its findings' commands. `check` has them all. */
const mostCommands = 10;

export type ShowFiles = (paths: readonly string[]) => string[];

interface Conversions {
  /** Those that the old release can take already. */
  readonly before: Step[];
  /** Those that have to merge together with the bump. */
  readonly with: Step[];
}

const fixCommand = ({ operator }: Move, release: Release, review = false): string =>
  `secrets-preflight fix --to ${operator.id}=${release}${review ? ' --review' : ''} --write`;

const hasWayBack = ({ operator, group, kind }: Resource, version: string) =>
  conversionsOf(operator).some(
    (step) => step.backwards && step.from === `${group}/${version}` && step.kinds.includes(kind),
  );

/** Follows each manifest's API version from hop to hop, so that a later hop starts from what an earlier one left. */
export class VersionTracker {
  readonly #versions = new Map<Resource, string>();
  readonly #served = new Map<string, string[]>();

  constructor(private readonly show: ShowFiles) {}

  conversionsFor(hop: Move): Conversions {
    if (!hop.resources.length) return { before: stepsForOtherRepositories(hop), with: [] };
    const needed = hop.resources.flatMap((resource) => {
      const version = this.#versions.get(resource) ?? resource.version;
      const [before, after] = [this.#servedAt(resource, hop.from), this.#servedAt(resource, hop.to)];
      if (!before.includes(version) || after.includes(version)) return [];
      if (resource.installation.served?.[`${resource.group}/${version}`]) return [];
      const shared = after.findLast((each) => before.includes(each));
      const target = shared ?? after.at(-1);
      if (target) this.#versions.set(resource, target);
      return { resource, version, target, early: shared !== undefined };
    });

    const steps: Conversions = { before: [], with: [] };
    for (const group of groupBy(needed, ({ version, target, early }) => `${version} ${target} ${early}`).values()) {
      const [{ version, target, early }] = group;
      const resources = group.map(({ resource }) => resource);
      const amount = amountOf(resources);
      const review = upgradeNotesOf(hop.operator).bridges?.some(
        ({ older, needsReview }) => needsReview && older === version,
      );
      const isByHand = isDowngrade(hop) && !resources.every((resource) => hasWayBack(resource, version));
      const command = fixCommand(hop, early && !isDowngrade(hop) ? hop.from : hop.to, review);
      steps[early ? 'before' : 'with'].push({
        text: target
          ? `Convert ${amount} from \`${version}\` to \`${target}\`${isByHand ? ' by hand' : ''}, with the patches that select them: ${hop.to} does not serve \`${version}\`.`
          : `${hop.to} does not have ${listed(unique(resources.map(({ kind, group }) => `${kind} in \`${group}\``)))}. Rewrite or remove ${amount}.`,
        commands: target && !isByHand ? [command] : undefined,
        files: this.show(resources.map(({ file }) => file)),
      });
    }
    return steps;
  }

  #servedAt({ operator, group, kind }: Resource, release: Release): string[] {
    return cached(this.#served, `${group} ${kind} ${release}`, () =>
      servedVersions(catalogOf(operator.id).definitionAt(group, kind, release)),
    );
  }
}

/** The API versions that a hop stops serving, for a repository whose manifests are in another. */
function stepsForOtherRepositories({ operator, from, to }: Move): Step[] {
  const dropped = definitionsAt(operator, from).flatMap((before) => {
    const after = servedVersions(catalogOf(operator.id).definitionAt(before.group, before.kind, to));
    return servedVersions(before).flatMap((version) => (after.includes(version) ? [] : { kind: before.kind, version }));
  });
  return Array.from(
    groupBy(dropped, ({ version }) => version),
    ([version, kinds]) => ({
      text: `${to} does not serve \`${version}\` for ${listed(kinds.map(({ kind }) => kind))}. Check each repository that holds such manifests, and convert them first.`,
      commands: [`secrets-preflight check --operator ${operator.id}=${to}`],
    }),
  );
}

/** A field that moves within an API version is valid on one side only, so its edit merges with the bump. */
export function fieldMoveSteps(move: Move, judged: readonly Judged[], show: ShowFiles): Step[] {
  const problems = judged.map(({ problem }) => problem).filter(({ fix }) => fix?.converts);
  if (!problems.length) return [];
  const needsReview = problems.some(({ fix }) => fix?.safety === 'review');
  const amount = amountOf(problems.flatMap(({ subject }) => subject ?? []));
  return [
    {
      text: `Convert ${amount} in the same pull request: ${move.from} and ${move.to} want some fields written differently.`,
      commands: [fixCommand(move, move.to, needsReview)],
      files: show(problems.map(({ site }) => fileOf(site).path)),
    },
  ];
}

/** One step for each cause of findings that the new release brings. */
export function findingSteps(judged: readonly Judged[], show: ShowFiles): Step[] {
  return Array.from(groupBy(judged, ({ rule, problem }) => `${rule.id} ${problem.cause ?? ''}`).values(), (group) => {
    const [{ rule, problem }] = group;
    const sharesAdvice = group.every((each) => each.problem.advice === problem.advice);
    const what = group.length === 1 ? problem.message : (problem.cause ?? `${rule.summary} (\`${rule.id}\`).`);
    return {
      text: [what, sharesAdvice && problem.advice].filter(Boolean).join(' '),
      commands: unique(group.flatMap((each) => each.problem.command ?? [])).slice(0, mostCommands),
      files: show(group.map((each) => fileOf(each.problem.site).path)),
    };
  });
}
