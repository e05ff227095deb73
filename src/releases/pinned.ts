import type { Operator } from '../catalog/operator';
import { compareReleases, type Release } from '../catalog/releases';
import type { Configured, Section } from '../deploy/configured';
import { closest, type Located } from '../deploy/environments/closest';
import { liveInstalls } from '../deploy/installs/cluster';
import { installsOf } from '../deploy/installs/installs';
import { Programs } from '../deploy/installs/programs';
import { releasesOf } from '../deploy/installs/versions';
import type { Repository } from '../deploy/repository';
import type { Settings } from '../deploy/settings';
import type { Target } from '../deploy/target';
import { fileOf } from '../manifests/document';
import type { NotChecked } from '../tree/not-checked';
import { isWithin } from '../tree/paths';
import { cached, groupBy, unique } from '../util/collections';
import { brokenPins } from './broken-pins';
import { installationFrom } from './installation';
import type { Installation, Pin } from './pin';
import { type OperatorProgram, pinOf, programOf } from './pins';

/** A pin in the repository. */
interface LocatedPin extends Located {
  readonly pin: Pin;
  readonly isCrdsOnly: boolean;
  readonly doubt?: NotChecked;
}

const recognisers = new WeakMap<readonly Operator[], Programs<OperatorProgram>>();

/** All pins of one revision, and which of them holds where. */
export class Pinned {
  readonly live: readonly Pin[];
  readonly located: readonly LocatedPin[];
  readonly notChecked: readonly NotChecked[];
  /** The pins that decide a release somewhere. */
  readonly inForce: readonly Pin[];
  readonly #options: readonly Pin[];
  readonly #installations = new Map<string, Installation>();
  readonly #candidates = new Map<Operator, Record<'running' | 'crdsOnly', LocatedPin[]>>();
  readonly #numbers = new Map<object, number>();
  readonly #keys = new WeakMap<readonly LocatedPin[], string>();

  /** The pins that the change moves, with the releases that they named before. */
  readonly #movedFrom = new Map<Pin, readonly Release[]>();
  readonly #bySection = new Map<Section, readonly Pin[]>();
  readonly #byTarget = new Map<Target, Map<Operator, Installation>>();

  constructor(
    private readonly repository: Repository,
    readonly configured: Configured,
    private readonly settings: Settings,
    /** Of the base revision. */
    earlier?: Pinned,
  ) {
    const { operators, releases, cluster } = settings;
    const programs = cached(
      recognisers,
      operators,
      () => new Programs(operators.filter((each) => each.distribution).map(programOf)),
    );
    const installs = installsOf(repository, programs);
    this.located = installs.map((install) => ({
      pin: pinOf(install),
      location: install.location,
      confinedTo: install.confinedTo,
      isCrdsOnly: install.crds === 'only',
      doubt: install.doubt,
    }));
    const spelt = ({ pin }: LocatedPin) => `${pin.operator.id} ${pin.site && fileOf(pin.site).path}`;
    const before = groupBy(earlier?.located ?? [], spelt);
    for (const each of this.located) {
      const was = before.get(spelt(each))?.flatMap(({ pin }) => pin.releases) ?? [];
      const [release, ...others] = each.confinedTo ? [] : each.pin.releases;
      if (release && !others.length && was.length && !was.includes(release)) this.#movedFrom.set(each.pin, was);
      const candidates = cached(this.#candidates, each.pin.operator, () => ({ running: [], crdsOnly: [] }));
      candidates[each.isCrdsOnly ? 'crdsOnly' : 'running'].push(each);
    }
    this.live = liveInstalls(cluster, programs).map(({ program: { operator }, releases, flags }) => ({
      operator,
      releases,
      flags,
      way: 'the cluster',
    }));
    this.#options = operators.flatMap((operator) => {
      const release = releases[operator.id];
      return release ? [{ operator, releases: [release], way: '--operator' }] : [];
    });
    this.inForce = operators.flatMap((operator) => this.#inForceFor(operator));
    const listed = new Set(this.inForce);
    this.notChecked = [
      ...this.located.flatMap(({ pin, doubt }) => (listed.has(pin) && doubt) || []),
      ...brokenPins(repository, programs),
    ];
  }

  /** The same object wherever the same pins govern. */
  installationAt(operator: Operator, target: Target): Installation {
    const known = cached(this.#byTarget, target, () => new Map<Operator, Installation>());
    return cached(known, operator, () => this.#find(operator, target));
  }

  /** Whether the change moves a pin away from, or past, the release that the config or an option states. */
  overtakes(pin: Pin, stated: Pin): boolean {
    const [was, [release], newest] = [this.#movedFrom.get(pin), pin.releases, stated.releases.at(-1)];
    if (!was || !release || !newest || pin.operator !== stated.operator || stated.releases.includes(release))
      return false;
    // A guide asks what a release would do, whatever the pins say.
    return !this.settings.upgrading && (was.includes(newest) || compareReleases(newest, release) < 0);
  }

  /** What `--operator` and the config state. */
  get stated(): Pin[] {
    const { top, environments } = this.configured;
    return [...this.#options, ...[top, ...environments].flatMap((section) => this.pinsIn(section))];
  }

  /** What one part of the config says. */
  pinsIn(section: Section): readonly Pin[] {
    const { operators, config } = this.settings;
    return cached(this.#bySection, section, () =>
      operators.flatMap((operator) => {
        const version = section.operators[operator.id];
        if (version === undefined) return [];
        const site = config.document && {
          document: config.document,
          path: [...section.path, 'operators', operator.id],
        };
        return [{ operator, releases: releasesOf(programOf(operator), version).releases, way: 'config', site }];
      }),
    );
  }

  #find(operator: Operator, { location, sections }: Target): Installation {
    const { running = [], crdsOnly = [] } = this.#candidates.get(operator) ?? {};
    const governed = [closest(running, location), closest(crdsOnly, location)] as const;
    const key = `${operator.id} ${this.#numberOf(sections)} ${this.#keyOf(governed[0])} ${this.#keyOf(governed[1])}`;
    return cached(this.#installations, key, () => this.#installation(operator, sections, ...governed));
  }

  #numberOf(item: object): number {
    return cached(this.#numbers, item, () => this.#numbers.size);
  }

  #keyOf(pins: readonly LocatedPin[]): string {
    return pins.length ? cached(this.#keys, pins, () => pins.map((pin) => this.#numberOf(pin)).join()) : '';
  }

  #installation(
    operator: Operator,
    sections: readonly Section[],
    ...governed: (readonly LocatedPin[])[]
  ): Installation {
    const [running = [], crdsOnly = []] = governed.map((located) => located.map(({ pin }) => pin));
    const written = running.length ? running : crdsOnly;
    const given = this.#given(
      operator,
      sections.flatMap((section) => this.pinsIn(section)),
      written.length > 0 && written.every(hasVersion),
    );
    const [first] = given;
    if (!first || written.some((pin) => this.overtakes(pin, first)))
      return installationFrom(operator, running, crdsOnly);
    // Another source replaces the version, but not the values and flags that the repository installs it with.
    const { releases, way, site } = first;
    const carried = running
      .filter(({ values, flags }) => values ?? flags)
      .map((pin) => ({ ...pin, releases, way, site, crds: pin.crds && { ...pin.crds, releases } }));
    return installationFrom(operator, [...given, ...carried], []);
  }

  /** What stands above the repository's pins, or in for them. */
  #given(operator: Operator, configured: readonly Pin[], isPinned: boolean): Pin[] {
    const of = (pins: readonly Pin[]) => pins.filter((pin) => pin.operator === operator);
    const [option, config] = [of(this.#options), of(configured).slice(0, 1)];
    const isHead = this.settings.side === 'head';
    const order = [isHead ? option : [], config, ...(isPinned ? [] : [option, of(this.live)])];
    return order.find((pins) => pins.length) ?? [];
  }

  #inForceFor(operator: Operator): Pin[] {
    const located = this.located
      .filter(({ pin }) => pin.operator === operator)
      .filter(({ confinedTo }) => !confinedTo || this.#holdsResources(confinedTo, operator))
      .sort((a, b) => rankOf(a) - rankOf(b));
    const written = located.map(({ pin }) => pin);
    const isPinned = written.some(hasVersion);
    const { top, environments } = this.configured;
    const isCurrent = (stated: Pin) => !written.some((pin) => this.overtakes(pin, stated));
    const given = this.#given(operator, this.pinsIn(top), isPinned).filter(isCurrent);
    if (this.settings.side === 'head' && given.some((pin) => this.#options.includes(pin))) return given;
    const byPath = environments.flatMap((section) => this.pinsIn(section)).filter((pin) => pin.operator === operator);
    return unique([...byPath, ...(given.length ? given : written)]);
  }

  #holdsResources(folder: string, { kinds }: Operator): boolean {
    const groups = Object.keys(kinds);
    return this.repository.sources
      .filesNaming((name) => groups.includes(name.split('/')[0] ?? ''))
      .some(({ path }) => isWithin(path, folder));
  }
}

const hasVersion = ({ releases }: Pin): boolean => releases.length > 0;

/** Reports name the first pin of a release, which should be the one that people edit. */
const rankOf = ({ pin, confinedTo, isCrdsOnly }: LocatedPin): number =>
  (confinedTo ? 4 : 0) + (hasVersion(pin) ? 0 : 2) + (isCrdsOnly ? 1 : 0);
