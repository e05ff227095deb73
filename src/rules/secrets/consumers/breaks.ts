import type { Change } from '../../../change';
import { cached, groupBy, lazy, uniqueBy } from '../../../collections';
import { type Value, valueAt } from '../../../manifests/value';
import { type Deployed, Resource } from '../../../resource';
import { isLeftOver, turnoverOf } from '../departures';
import { ownName } from '../describe';
import { Directory } from '../directory';
import {
  appliedTogether,
  closeness,
  hasHashedName,
  isAside,
  isCertain,
  isPatch,
  landTogether,
  namespaceOf,
  seemApart,
} from '../placement';
import { nameKey, namespaceOfSecret, writersIn } from '../writers';
import { secretsWrittenBy, type WrittenSecret } from '../written';
import { type Loss, lossesIn } from './losses';
import { type Use, type Uses, usesOf } from './uses';

/** A reference at the head to something that the change takes away. */
export interface Break extends Use {
  readonly loss: Loss;
  /** Present when the Secret stays and only this key goes. */
  readonly key?: string;
  /** The reference and what is lost are certainly the same object. */
  readonly isProven: boolean;
}

interface Fallout {
  readonly losses: readonly Loss[];
  readonly breaks: readonly Break[];
  /** The losses that something refers to, whether or not another resource makes up for them. */
  readonly used: ReadonlySet<Loss>;
}

/** A provider of a name in some namespace. */
interface Offer {
  readonly resource: Deployed;
  readonly namespace: Value | undefined;
}

const fallouts = new WeakMap<Change, Fallout>();

export const falloutOf = (change: Change): Fallout => cached(fallouts, change, () => new Inquiry(change).run());

/** Whether an offer is in the namespace where a use looks. */
function inReach({ resource, namespace }: Offer, use: Use): 'surely' | 'maybe' | undefined {
  const isClusterWide =
    resource instanceof Resource && resource.operator.behaviour.clusterScoped?.includes(use.reference.kind);
  if (isClusterWide) return 'surely';
  const isAlike = nameKey(namespace) === nameKey(use.namespace);
  if (typeof namespace === 'string' && typeof use.namespace === 'string') return isAlike ? 'surely' : undefined;
  const selects = resource instanceof Resource && resource.operator.behaviour.clusterScoped?.includes(resource.kind);
  return isAlike && !selects && appliedTogether(resource, use.consumer) ? 'surely' : 'maybe';
}

/** How well an offer serves a use. It is 0 when it cannot. */
function fit(offer: Offer, use: Use): number {
  const reach = inReach(offer, use);
  // An expression, or a name that Kustomize adds a hash to, means the same only within one chart or overlay.
  const isLocal = typeof use.reference.name !== 'string' || hasHashedName(offer.resource);
  if (!reach || (isLocal && !appliedTogether(offer.resource, use.consumer))) return 0;
  const rank = closeness(offer.resource, use.consumer);
  return rank && rank + (reach === 'surely' ? 0.5 : 0);
}

const offerOf = (secret: WrittenSecret): Offer => ({ resource: secret.resource, namespace: namespaceOfSecret(secret) });

class Inquiry {
  readonly #fresh: ReadonlySet<Resource>;
  readonly #resourcesByName = lazy(
    () =>
      new Directory(
        this.change.head.resources,
        ({ kind, value }) => `${kind}\0${nameKey(valueAt(value, ...ownName))}`,
        namespaceOf,
      ),
  );
  readonly #formerEntryPoints = lazy(
    () => new Set(this.change.base.context.entryPoints.map(({ directory }) => directory)),
  );
  /** New resources whose Secret's name cannot be read, any of which may be the successor of a lost one. */
  readonly #nameless = lazy(() => {
    const count = (resource: Resource) => secretsWrittenBy(resource).filter(({ name }) => !name).length;
    const { added, edited } = this.change;
    return [
      ...added.filter((resource) => resource.document.form === 'embedded' || count(resource) > 0),
      ...edited.filter(({ before, after }) => count(after) > count(before)).map(({ after }) => after),
    ];
  });

  constructor(private readonly change: Change) {
    this.#fresh = turnoverOf(change).fresh;
  }

  run(): Fallout {
    const losses = lossesIn(this.change);
    const found = usesOf(new Set(losses.map(({ name }) => name)), this.change.head);
    const used = new Set<Loss>();
    const breaks: Break[] = [];
    const byName = new Directory(
      losses,
      ({ kind, name }) => `${kind}\0${name}`,
      ({ namespace }) => namespace,
    );
    for (const [name, uses] of found.uses) {
      for (const use of uses.filter((each) => this.#isLive(each, name))) {
        const fits = byName
          .find(`${use.reference.kind}\0${name}`, this.#scopeOf(use))
          .map((loss) => ({ loss, rank: fit({ resource: loss.before, namespace: loss.namespace }, use) }))
          .filter(({ rank }) => rank > 0);
        const [best] = fits.toSorted((a, b) => b.rank - a.rank);
        if (!best) continue;
        used.add(best.loss);
        const broken = this.#breakOf(use, best.loss, best.rank, found);
        if (broken) breaks.push(broken);
      }
    }
    const once = [...groupBy(breaks, ({ consumer }) => consumer).values()].flatMap((ofOne) =>
      uniqueBy(
        ofOne.toSorted((a, b) => Number(b.isProven) - Number(a.isProven)),
        ({ loss, key }) => `${loss.kind}\0${loss.name}\0${key}`,
      ),
    );
    return { losses, breaks: once, used };
  }

  #isLive({ consumer, reference }: Use, name: string): boolean {
    const { base } = this.change;
    if (isLeftOver(consumer, this.change) || this.#lostItsApplier(consumer)) return false;
    // Values that only now name the Secret may be those of a chart that takes over making it.
    return !reference.guessed || Boolean(base.sources.file(consumer.file)?.text.includes(name));
  }

  #lostItsApplier({ build }: Deployed): boolean {
    return build !== undefined && !build.entryPoint && this.#formerEntryPoints().has(build.overlays.at(-1) ?? '');
  }

  /** A cluster-scoped object is found whatever namespace either side states. */
  #scopeOf({ reference, namespace }: Use): Value | undefined {
    const { operators } = this.change.head.settings;
    return operators.some(({ behaviour }) => behaviour.clusterScoped?.includes(reference.kind)) ? undefined : namespace;
  }

  #breakOf(use: Use, loss: Loss, rank: number, found: Uses): Break | undefined {
    const { consumer, reference } = use;
    const { head } = this.change;
    // A provider that was there all along, and fits worse than the lost one, serves some other environment.
    const serves = (offer: Offer) => {
      const isFresh = offer.resource instanceof Resource && this.#fresh.has(offer.resource);
      const own = fit(offer, use);
      const isElsewhere = isFresh && appliedTogether(loss.before, consumer) && seemApart(offer.resource, consumer);
      return (
        own > 0 &&
        !isElsewhere &&
        (isFresh || own >= rank || landTogether(offer.resource, consumer)) &&
        !isLeftOver(offer.resource, this.change)
      );
    };
    const isProven =
      !reference.guessed &&
      !isPatch(consumer) &&
      (!isAside(consumer) || landTogether(loss.before, consumer)) &&
      !consumer.document.conditional &&
      isCertain(loss.before) &&
      !seemApart(loss.before, consumer) &&
      inReach({ resource: loss.before, namespace: loss.namespace }, use) === 'surely';

    if (!loss.secret) {
      const namesakes = this.#resourcesByName().find(`${loss.kind}\0${loss.name}`, this.#scopeOf(use));
      const remains = namesakes.some((resource) => serves({ resource, namespace: namespaceOf(resource) }));
      return remains ? undefined : { ...use, loss, isProven };
    }
    const writers = writersIn(head)
      .find(loss.name, use.namespace)
      .filter((secret) => serves(offerOf(secret)));
    if (writers.every(({ conduct }) => conduct.needsExisting)) {
      return this.#isMadeOtherwise(use, loss, found) ? undefined : { ...use, loss, isProven };
    }
    const { key } = reference;
    const mayHave = ({ keys }: WrittenSecret) => !keys.complete || keys.names.includes(key ?? '');
    return key !== undefined && mayHave(loss.secret) && !writers.some(mayHave)
      ? { ...use, loss, key, isProven }
      : undefined;
  }

  #isMadeOtherwise(use: Use, { name }: Loss, { causes }: Uses): boolean {
    const fits = (resource: Deployed) => fit({ resource, namespace: namespaceOf(resource) }, use) > 0;
    return (
      (causes.get(name) ?? []).some(({ manifest }) => fits(manifest)) ||
      this.#nameless().some((resource) => fits(resource))
    );
  }
}
