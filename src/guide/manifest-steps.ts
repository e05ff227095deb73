import { catalogOf } from '../catalog/catalog';
import type { Release } from '../catalog/releases';
import { offeredVersions } from '../conversions/capabilities';
import { offerFor, type DocumentVariants } from '../conversions/convert';
import { isEncrypted } from '../conversions/encrypted';
import { goalAt } from '../conversions/route';
import type { Judged } from '../findings/judge';
import { fileOf } from '../manifests/document';
import { splitApiVersion } from '../manifests/manifest';
import type { Resource } from '../releases/resource';
import { isDowngrade } from '../rules/upgrades/moves';
import type { Move } from '../rules/upgrades/notes';
import { servedVersions } from '../schema/crd';
import { cached, groupBy, unique } from '../util/collections';
import { listed } from '../util/words';
import { definitionsAt } from './crd-steps';
import type { Step } from './guide';
import { amountOf } from './verdict';

/** A step shows this many of its findings' commands. `check` has them all. */
const mostCommands = 10;

export type ShowFiles = (paths: readonly string[]) => string[];

/** Steps, and the run of `fix` that carries them out. */
export interface StagePart {
  readonly steps: readonly Step[];
  readonly isFixed: boolean;
  readonly needsReview: boolean;
  readonly release: Release;
}

interface Conversions {
  /** Those that the old release can take already. */
  readonly before: StagePart;
  /** Those that have to merge together with the bump. */
  readonly with: StagePart;
}

/** Past this many different doubts, `fix` lists the rest. */
const mostDoubts = 3;

/** One document that a hop makes move to another API version. */
interface Needed {
  readonly variants: DocumentVariants;
  readonly version: string;
  readonly target: string | undefined;
  /** The old release serves the target already. */
  readonly early: boolean;
}

/** Follows each manifest's API version from hop to hop, so that a later hop starts from what an earlier one left. */
export class VersionTracker {
  readonly #versions = new Map<Resource, string>();
  readonly #served = new Map<string, string[]>();
  readonly #told = new Map<Resource, readonly string[]>();
  readonly #documents: DocumentVariants[];

  /** `now` leads from each resource as it was before the move to what it is after. */
  constructor(
    private readonly now: ReadonlyMap<Resource, Resource>,
    private readonly show: ShowFiles,
  ) {
    this.#documents = [...groupBy(now.keys(), ({ document }) => document).values()];
  }

  conversionsFor(hop: Move): Conversions {
    const needed = this.#documents.flatMap((variants): Needed[] => {
      const [resource] = variants;
      const version = this.#versions.get(resource) ?? resource.version;
      const [before, after] = [this.#servedAt(resource, hop.from), this.#servedAt(resource, hop.to)];
      if (!before.includes(version) || after.includes(version)) return [];
      const isKeptServed = ({ installation }: Resource) => installation.served?.[`${resource.group}/${version}`];
      const offered = offeredVersions(resource).map((each) => splitApiVersion(each)[1]);
      if (
        variants.every((each) => isKeptServed(this.now.get(each) ?? each)) ||
        offered.some((each) => after.includes(each))
      )
        return [];
      const shared = after.findLast((each) => before.includes(each));
      const target = shared ?? after.at(-1);
      if (target) this.#versions.set(resource, target);
      return [{ variants, version, target, early: shared !== undefined }];
    });
    const [early, late] = [needed.filter((each) => each.early), needed.filter((each) => !each.early)];
    const before = this.#stepsFor(early, hop, isDowngrade(hop) ? hop.to : hop.from);
    return { before, with: this.#stepsFor(late, hop, hop.to) };
  }

  /** Whether `fix` for the hop's new release would take any resource to a version that the old one does not serve. */
  wouldConvert({ from, to }: Move): boolean {
    return this.#documents.some(([resource]) => {
      const newest = this.#servedAt(resource, to).at(-1);
      return newest !== undefined && !this.#servedAt(resource, from).includes(newest);
    });
  }

  /** `release` is the one that `fix` has to be given. */
  #stepsFor(needed: readonly Needed[], hop: Move, release: Release): StagePart {
    const tried = needed.map((each) => {
      const [resource] = each.variants;
      const offer = offerFor(each.variants, goalAt(hop.operator, resource.kind, release, hop.snapshot));
      const isBack = each.target === resource.version || isEncrypted(resource.document.file);
      const told = this.#told.get(resource) ?? [];
      this.#told.set(resource, offer?.doubts ?? []);
      const doubts = offer?.doubts.filter((doubt) => !told.includes(doubt)) ?? [];
      return { ...each, resource, doubts, isByHand: !offer && !isBack };
    });
    const filesOf = (chosen: readonly { resource: Resource }[]) =>
      this.show(chosen.map(({ resource }) => resource.file));
    const groups = groupBy(tried, ({ version, target, isByHand }) => `${version} ${target} ${isByHand}`);
    const conversions = Array.from(groups.values(), (group): Step => {
      const [{ version, target, isByHand }] = group;
      const resources = group.map(({ resource }) => resource);
      const amount = amountOf(resources);
      const kinds = () => listed(unique(resources.map(({ kind, group: name }) => `${kind} in \`${name}\``)));
      return {
        text: target
          ? `Convert ${amount} from \`${version}\` to \`${target}\`${isByHand ? ' by hand' : ''}, with the patches that select them: ${hop.to} does not serve \`${version}\`.`
          : `${hop.to} does not have ${kinds()}. Rewrite or remove ${amount}.`,
        files: filesOf(group),
      };
    });
    const doubts = groupBy(
      tried.flatMap(({ resource, doubts: own }) => own.map((text) => ({ resource, text }))),
      ({ text }) => text,
    );
    const reviews = Array.from(doubts, ([text, same]): Step => ({ text: `Review: ${text}`, files: filesOf(same) }));
    const more =
      reviews.length > mostDoubts
        ? [{ text: `The command lists ${reviews.length - mostDoubts} more things to review.` }]
        : [];
    return {
      steps: [...conversions, ...reviews.slice(0, mostDoubts), ...more],
      isFixed: tried.some(({ isByHand }) => !isByHand),
      needsReview: reviews.length > 0,
      release,
    };
  }

  #servedAt({ operator, group, kind }: Resource, release: Release): string[] {
    return cached(this.#served, `${group} ${kind} ${release}`, () =>
      servedVersions(catalogOf(operator.id).definitionAt(group, kind, release)),
    );
  }
}

/** The API versions that a hop stops serving, for a repository that has no manifest in them. */
export function stepsForOtherRepositories({ operator, from, to }: Move): Step[] {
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
export function fieldMoves(move: Move, judged: readonly Judged[], show: ShowFiles): StagePart {
  const problems = judged.map(({ problem }) => problem).filter(({ fix }) => fix?.converts);
  const amount = amountOf(problems.flatMap(({ subject }) => subject ?? []));
  const step = {
    text: `Convert ${amount} in the same pull request: ${move.from} and ${move.to} want some fields written differently.`,
    files: show(problems.map(({ site }) => fileOf(site).path)),
  };
  const needsReview = problems.some(({ fix }) => fix?.safety === 'review');
  return { steps: problems.length ? [step] : [], isFixed: problems.length > 0, needsReview, release: move.to };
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
