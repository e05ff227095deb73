import type { Settings } from '../deploy/settings';
import type { Mapping, Path } from '../manifests/value';
import { versionNamed } from '../schema/crd';
import type { KindDefinition } from '../schema/definition';
import { noViolations, violationsOf } from '../schema/validate';
import type { Violation } from '../schema/violation';
import type { NotChecked } from '../tree/not-checked';
import { cached } from '../util/collections';
import type { Candidate, Definitions } from './definitions';
import { historyOf } from './field-history';
import type { Resource } from './resource';

/** What is wrong with a resource, over all the CRDs that it may meet. */
export interface Verdict {
  readonly violations: readonly Violation[];
  /** The CRD that they were found with. */
  readonly candidate?: Candidate;
  /** Another release that the pins allow takes the resource. */
  readonly isAcceptedElsewhere?: boolean;
}

const accepted: Verdict = { violations: noViolations };
const refusals = ({ violations }: Verdict): number => violations.filter(({ refused }) => refused).length;

const fitsBetter = (one: Verdict, other: Verdict): boolean =>
  (refusals(one) - refusals(other) || one.violations.length - other.violations.length) < 0;

/** Input that is given as final is judged as `kubectl apply` would take it. */
export const isAppliedByKubectl = ({ target }: Resource, settings: Settings): boolean =>
  settings.rendered || target.gitops.tool === 'kubectl';

/** A CRD that keeps unknown fields need not list all that its operator reads. */
export const isLoose = ({ version }: Resource, found: Violation, candidate: Candidate | undefined): boolean =>
  found.type === 'unknown-field' && !found.refused && !versionNamed(candidate?.definition, version)?.fromController;

const prefixesOf = (path: Path): string[] => path.map((_, index) => JSON.stringify(path.slice(0, index + 1)));

/** Validates the resources of one revision, by the CRDs that each may meet. */
export class Validator {
  /** CRD rules that could not be run. It grows as resources are validated, so ask for it last. */
  readonly notChecked: NotChecked[] = [];
  readonly #sharedValues = new Map<KindDefinition, Map<Mapping, readonly Violation[]>>();
  readonly #reported = new WeakMap<Verdict, { exactly: Set<string>; within: Set<string> }>();
  // The rules for one resource run one after another, so the last verdict is the only one worth keeping.
  #last: { resource: Resource; verdict: Verdict } | undefined;

  constructor(
    private readonly definitions: Definitions,
    private readonly settings: Settings,
  ) {}

  verdictOn(resource: Resource): Verdict {
    if (this.#last?.resource !== resource) this.#last = { resource, verdict: this.#judge(resource) };
    return this.#last.verdict;
  }

  /**
   * Whether validation reports something at, under or above `path`, or a field that was meant for it. Other rules ask
   * this so that one mistake gives one finding.
   */
  isInvalidAt(resource: Resource, ...path: Path): boolean {
    const verdict = this.verdictOn(resource);
    if (!verdict.violations.length || !path.length) return verdict.violations.length > 0;
    const { exactly, within } = cached(this.#reported, verdict, ({ violations }) => {
      const paths = violations.flatMap((found) => (found.meant ? [found.path, found.meant] : [found.path]));
      return {
        exactly: new Set(paths.map((each) => JSON.stringify(each))),
        within: new Set(paths.flatMap(prefixesOf)),
      };
    });
    return within.has(JSON.stringify(path)) || prefixesOf(path).some((prefix) => exactly.has(prefix));
  }

  #judge(resource: Resource): Verdict {
    const { native } = resource.operator;
    if (resource.document.form === 'embedded') return accepted;
    if (native) return { violations: this.#violationsOnce(resource, native.definition) };

    let isAccepted = false;
    let best: Verdict | undefined;
    for (const candidate of this.definitions.candidatesFor(resource)) {
      const { definition } = candidate;
      if (!definition || !versionNamed(definition, resource.version)?.served) continue;
      const violations = this.#violationsOnce(resource, definition);
      if (!violations.length) {
        if (!resource.installation.known) return accepted;
        isAccepted = true;
        continue;
      }
      // The CRD that it fits best is most likely the one that it was written for.
      const verdict = { violations, candidate };
      if (!best || fitsBetter(verdict, best)) best = verdict;
    }
    if (!best?.candidate) return accepted;
    const { candidate } = best;
    const violations = best.violations.filter(
      (found) => !(isLoose(resource, found, candidate) && historyOf(resource, found, candidate)),
    );
    return { violations, candidate, isAcceptedElsewhere: isAccepted };
  }

  /** Overlays that leave a resource as it is, and each Application that applies them, all have the same value. */
  #violationsOnce(resource: Resource, definition: KindDefinition): readonly Violation[] {
    const validate = () =>
      violationsOf(resource, definition, {
        // Kustomize and the GitOps tools unpack a List before kubectl could see it.
        isListItem:
          Boolean(resource.document.yaml?.prefix.length) &&
          !resource.build &&
          isAppliedByKubectl(resource, this.settings),
        skip: (reason) => void this.notChecked.push({ file: resource.file, reason }),
        check: resource.operator.native?.check,
      });
    if (!resource.build || resource.partial) return validate();
    const byValue = cached(this.#sharedValues, definition, () => new Map<Mapping, readonly Violation[]>());
    return cached(byValue, resource.value, validate);
  }
}
