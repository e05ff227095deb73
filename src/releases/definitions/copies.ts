import type { Operator } from '../../catalog/operator';
import { closest } from '../../deploy/environments/closest';
import { sideFolderOf } from '../../deploy/environments/side-folders';
import type { Repository } from '../../deploy/repository';
import { fileOf } from '../../manifests/document';
import { isChart } from '../../manifests/helm/charts';
import { directoriesAbove, directoryOf, isWithin, sharedFolders } from '../../tree/paths';
import type { SourceFile } from '../../tree/source-file';
import { cached } from '../../util/collections';
import type { Installation, Pin } from '../pin';
import type { Resource } from '../resource';

/** Tells which of the tree's copies of a CRD go with a resource's environment. */
export class Copies {
  readonly #closeness = new Map<string, number>();

  constructor(
    private readonly repository: Repository,
    private readonly pins: readonly Pin[],
  ) {}

  /** A copy goes with the pins that sit nearest to it, and never with another stage's or cluster's folder. */
  governing(files: readonly SourceFile[], installation: Installation): (resource: Resource) => readonly SourceFile[] {
    const pins = installation.pins.filter(({ site }) => site);
    const owned = new Set(pins.length ? pins.flatMap((pin) => this.nearestTo(pin, files)) : files);
    const copies = files.filter((file) => sideFolderOf(file.path) || owned.has(file));
    if (copies.length <= pins.length && copies.every((file) => pins.some((pin) => holds(pin, file))))
      return () => copies;
    const located = copies.map((file) => ({
      file,
      location: this.repository.locationOf(file.path),
      confinedTo: sideFolderOf(file.path),
    }));
    const chosen = new Map<readonly unknown[], readonly SourceFile[]>();
    const byUnit = new Map<string, readonly SourceFile[]>();
    return (resource) =>
      cached(byUnit, resource.target.unit, () => {
        const nearest = closest(located, this.repository.locator.byPath(resource));
        return cached(chosen, nearest, () => nearest.map(({ file }) => file));
      });
  }

  /** The copies that are nearest to this pin, among those that no other pin of its operator is nearer to. */
  nearestTo(pin: Pin, files: readonly SourceFile[]): SourceFile[] {
    const own = files.filter(
      (file) => !sideFolderOf(file.path) && this.#closest(pin.operator, file) <= closeness(pin, file),
    );
    const best = Math.max(...own.map((file) => closeness(pin, file)));
    return own.filter((file) => closeness(pin, file) === best);
  }

  /** Whether it is part of a chart or of that chart's rendered output, and so moves with the chart's version. */
  isInChart({ path }: SourceFile): boolean {
    return directoriesAbove(path).some((directory) => isChart(this.repository.sources, directory));
  }

  #closest(operator: Operator, file: SourceFile): number {
    return cached(this.#closeness, `${operator.id} ${file.path}`, () =>
      this.pins.reduce((most, pin) => (pin.operator === operator ? Math.max(most, closeness(pin, file)) : most), -1),
    );
  }
}

/** Whether the file is under the pin's own folder, as a vendored chart's CRDs are. */
function holds({ site }: Pin, { path }: SourceFile): boolean {
  const folder = site ? directoryOf(fileOf(site).path) : '.';
  return folder !== '.' && isWithin(path, folder) && !sideFolderOf(path);
}

const closeness = ({ site }: Pin, file: SourceFile): number =>
  site ? sharedFolders(fileOf(site).path, file.path) : -1;
