import { ownName } from '../../../secrets/parts';
import { secretsWrittenBy, type WrittenSecret } from '../../../secrets/writer';
import type { Change } from '../../../secrets/change';
import { cached, groupBy, lazy, uniqueBy } from '../../../util/collections';
import { type Value, valueAt } from '../../../manifests/value';
import { type Deployed, Resource } from '../../../releases/resource';
import { isLeftOver, turnoverOf } from '../departures';
import { NameIndex } from '../name-index';
import { appliedTogether, closeness, landTogether, namespaceOf, seemApart } from '../placement';
import { hasHashedName, isAside, isCertain, isPatch } from '../../../deploy/deployed';
import { nameKey, namespaceOfSecret, writersIn } from '../writers';
import { type Loss, lossesIn } from './losses';
import { type Use, type Uses, usesOf } from '../../../secrets/readers';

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
  readonly secret?: WrittenSecret;
}

const fallouts = new WeakMap<Change, Fallout>();

export const falloutOf = (change: Change): Fallout => cached(fallouts, change, () => new Inquiry(change).run());

/** Whether an offer is in the namespace where a use looks. */
function inReach({ resource, namespace }: Offer, use: Use): 'surely' | 'maybe' | undefined {
  const clusterScoped = resource instanceof Resource ? resource.operator.behaviour.clusterScoped : undefined;
  if (clusterScoped?.includes(use.reference.kind)) return 'surely';
  const isAlike = nameKey(namespace) === nameKey(use.namespace);
  if (typeof namespace === 'string' && typeof use.namespace === 'string') return isAlike ? 'surely' : undefined;
  const selects = clusterScoped?.includes(resource.kind);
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

const offerOf = (secret: WrittenSecret): Offer => ({
  resource: secret.resource,
  namespace: namespaceOfSecret(secret),
  secret,
});

const isEmbedded = ({ document }: Deployed): boolean => document.form === 'embedded';

/** `hasRivals` says that other providers of the name remain, which only seem to be for other environments. */
function isProven(use: Use, { before, namespace }: Loss, hasRivals: boolean): boolean {
  const { consumer, reference } = use;
  if (reference.guessed || isPatch(consumer) || consumer.document.conditional) return false;
  if (!isCertain(before) || isEmbedded(before) || inReach({ resource: before, namespace }, use) !== 'surely')
    return false;
  return landTogether(before, consumer) || !(hasRivals || seemApart(before, consumer));
}

class Inquiry {
  readonly #fresh: ReadonlySet<Resource>;
  readonly #resourcesByName = lazy(
    () =>
      new NameIndex(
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
      ...added.filter((resource) => isEmbedded(resource) || count(resource) > 0),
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
    const byName = new NameIndex(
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
    if (isAside(consumer) && !isAside(loss.before) && !landTogether(loss.before, consumer)) return undefined;
    const others = this.#offersOf(use, loss).filter(
      (offer) => fit(offer, use) > 0 && !isLeftOver(offer.resource, this.change),
    );
    const heirs = others.filter((offer) => this.#standsIn(offer, use, loss, rank));
    const broken = { ...use, loss, isProven: isProven(use, loss, others.length > heirs.length) };
    if (!loss.secret) return heirs.length ? undefined : broken;

    const writers = heirs.flatMap(({ secret }) => secret ?? []);
    if (writers.every(({ conduct }) => conduct.needsExisting))
      return this.#isMadeOtherwise(use, loss, found) ? undefined : broken;
    const { key } = reference;
    if (key === undefined) return undefined;
    const mayHave = ({ keys }: WrittenSecret) => !keys.complete || keys.names.includes(key);
    return mayHave(loss.secret) && !writers.some(mayHave) ? { ...broken, key } : undefined;
  }

  /** What provides the lost name at the head. */
  #offersOf(use: Use, { kind, name, secret }: Loss): Offer[] {
    if (secret) return writersIn(this.change.head).find(name, use.namespace).map(offerOf);
    const namesakes = this.#resourcesByName().find(`${kind}\0${name}`, this.#scopeOf(use));
    return namesakes.map((resource) => ({ resource, namespace: namespaceOf(resource) }));
  }

  /** A provider that was there all along, and fits worse than the lost one, serves some other environment. */
  #standsIn(offer: Offer, use: Use, { before }: Loss, rank: number): boolean {
    const { resource } = offer;
    // Where chart values are kept says little of where they are applied.
    if (isEmbedded(before) || landTogether(resource, use.consumer)) return true;
    if (resource instanceof Resource && this.#fresh.has(resource)) {
      return !(appliedTogether(before, use.consumer) && seemApart(resource, use.consumer));
    }
    return fit(offer, use) >= rank;
  }

  #isMadeOtherwise(use: Use, { name }: Loss, { causes }: Uses): boolean {
    const fits = (resource: Deployed) => fit({ resource, namespace: namespaceOf(resource) }, use) > 0;
    return causes.get(name)?.some(fits) || this.#nameless().some(fits);
  }
}
