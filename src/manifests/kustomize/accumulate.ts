import { cached } from '../../util/collections';
import { limits } from '../../util/limits';
import type { Document, FieldSite } from '../document';
import type { Sources } from '../sources';
import { isMapping, listAt } from '../value';
import { type Item, itemOf, within } from './item';
import type { Kustomization } from './kustomization';
import { affixes, labelsAndAnnotations, namespace } from './metadata';
import { patchesIn } from './patches';
import { valueForKustomize } from './scalars';
import { generateSecrets } from './secret-generator';
import type { Selection, BuildStep, Transformer } from './step';
import { configurations, replacements, transformers, variables } from './unmodelled';

// Kustomize's own order.
const pipeline: readonly Transformer[] = [
  patchesIn('patchesStrategicMerge'),
  patchesIn('patches'),
  namespace,
  affixes,
  labelsAndAnnotations,
  patchesIn('patchesJson6902'),
  replacements,
  configurations,
  transformers,
  variables,
];

export interface Skipped {
  readonly site: FieldSite;
  readonly reason: string;
  readonly affected: readonly Item[];
  /** The operation of a JSON patch that does not apply. */
  readonly failed?: FieldSite;
  /** The build was given up at one of our limits. */
  readonly pastLimit?: boolean;
}

/** One run of Kustomize over a chosen set of files. Each directory is built once, however many overlays share it. */
export class Accumulator {
  readonly selections: Selection[] = [];
  readonly skipped: Skipped[] = [];
  readonly visited = new Set<Kustomization>();
  readonly #built = new Map<string, readonly Item[]>();
  readonly #open = new Set<Kustomization>();
  #componentsApplied = 0;

  constructor(
    private readonly sources: Sources,
    private readonly kustomizations: ReadonlyMap<string, Kustomization>,
    /** The chosen files and every directory that includes one. */
    private readonly chosen: ReadonlySet<string>,
    private readonly wanted: (document: Document) => boolean,
    private readonly isRenamed: (directory: string) => boolean,
  ) {}

  /** The items of a file, or what the kustomization in a directory produces. */
  itemsAt(path: string): readonly Item[] {
    if (!this.chosen.has(path)) return [];
    return cached(this.#built, path, () => {
      const kustomization = this.kustomizations.get(path);
      if (kustomization) return this.apply(kustomization, []).map((item) => within(item, path));
      const file = this.sources.file(path);
      return (file ? this.sources.read(file).documents : []).filter(this.wanted).flatMap((document): Item[] => {
        const value = valueForKustomize(document);
        return isMapping(value) ? [itemOf(document, value)] : [];
      });
    });
  }

  /** Adds a kustomization's resources to `given` and transforms them all, as a component does. */
  apply(kustomization: Kustomization, given: readonly Item[]): readonly Item[] {
    const giveUp = (reason: string, pastLimit: boolean) => {
      this.skipped.push({ site: kustomization.siteOf([]), reason, affected: [], pastLimit });
      return given;
    };
    if (this.#open.has(kustomization)) return giveUp('it includes itself', false);
    if (this.#open.size >= limits.overlayDepth)
      return giveUp(`overlays nest deeper than the limit of ${limits.overlayDepth}`, true);

    this.visited.add(kustomization);
    this.#open.add(kustomization);
    const gathered = [...given];
    for (const path of kustomization.resources) for (const item of this.itemsAt(path)) gathered.push(item);
    let items = generateSecrets(gathered, kustomization, this.chosen.has(kustomization.file.path));
    for (const path of kustomization.components) {
      const component = this.kustomizations.get(path);
      if (!component || (!items.length && !this.chosen.has(path))) continue;
      if (++this.#componentsApplied <= limits.overlayObjects) items = this.apply(component, items);
    }
    this.#open.delete(kustomization);
    if (Math.max(items.length, this.#componentsApplied) > limits.overlayObjects) {
      return giveUp(`it builds more than the limit of ${limits.overlayObjects} objects`, true);
    }

    if (!items.length) return items;

    const step: BuildStep = {
      kustomization,
      sources: this.sources,
      isRenamed: () => this.isRenamed(kustomization.directory),
      selected: (selection) => this.selections.push(selection),
      skip: (site, reason, affected, failed) => {
        this.skipped.push({ site, reason, affected, failed });
        return affected.map((item) => ({ ...item, partial: true }));
      },
    };
    if (listAt(kustomization.fields, 'components').length > kustomization.components.length) {
      items = step.skip(kustomization.siteOf(['components']), 'one of its components is not in this tree', items);
    }
    return pipeline.reduce((current, transform) => (current.length ? transform(current, step) : current), items);
  }
}
