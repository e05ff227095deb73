import { cached } from '../../collections';
import { fileOf } from '../../manifests/document';
import type { Sources } from '../../manifests/sources';
import type { Resource } from '../../resource';
import { directoryOf, isWithin } from '../../tree/paths';
import type { SourceFile } from '../../tree/source-file';
import type { Pin } from '../deployment';
import { governing, type Located } from '../environments/governing';
import { isChart, Locator } from '../environments/location';
import { sideFolderOf } from '../environments/side-folders';

interface Copy extends Located {
  readonly file: SourceFile;
}

/** Tells which of the tree's copies of a CRD go with a resource's environment. */
export class Copies {
  readonly #locator: Locator;
  readonly #copies = new Map<SourceFile, Copy[]>();

  constructor(
    private readonly sources: Sources,
    private readonly pins: readonly Pin[],
  ) {
    this.#locator = new Locator(sources, []);
  }

  /** A copy goes with the pins that sit nearest to it, and never with another stage's or cluster's folder. */
  governing(files: readonly SourceFile[], resource: Resource): SourceFile[] {
    const pins = resource.installation.pins.filter(({ site }) => site);
    const owned = pins.length ? pins.flatMap((pin) => this.nearestTo(pin, files)) : files;
    const copies = files.filter((file) => sideFolderOf(file.path) || owned.includes(file));
    if (copies.length <= pins.length && copies.every((file) => pins.some((pin) => holds(pin, file)))) return copies;
    const located = copies.flatMap((file) => this.#locate(file));
    return this.#locator.locate(resource).flatMap((here) => governing(located, here).map(({ file }) => file));
  }

  /** The copies that are nearest to this pin, among those that no other pin of its operator is nearer to. */
  nearestTo(pin: Pin, files: readonly SourceFile[]): SourceFile[] {
    const rivals = this.pins.filter(({ operator }) => operator === pin.operator);
    const own = files.filter(
      (file) => !sideFolderOf(file.path) && rivals.every((rival) => closeness(rival, file) <= closeness(pin, file)),
    );
    const best = Math.max(...own.map((file) => closeness(pin, file)));
    return own.filter((file) => closeness(pin, file) === best);
  }

  /** Whether it is part of a chart or of that chart's rendered output, and so moves with the chart's version. */
  isInChart({ path }: SourceFile): boolean {
    for (let directory = path; directory !== '.'; ) {
      directory = directoryOf(directory);
      if (isChart(this.sources, directory)) return true;
    }
    return false;
  }

  #locate(file: SourceFile): Copy[] {
    return cached(this.#copies, file, ({ path }) =>
      this.#locator.locate({ file: path }).map((location) => ({ file, location, confinedTo: sideFolderOf(path) })),
    );
  }
}

/** Whether the file is under the pin's own folder, as a vendored chart's CRDs are. */
function holds({ site }: Pin, { path }: SourceFile): boolean {
  const folder = site ? directoryOf(fileOf(site).path) : '.';
  return folder !== '.' && isWithin(path, folder) && !sideFolderOf(path);
}

/** How many leading folders they share. */
function closeness({ site }: Pin, file: SourceFile): number {
  if (!site) return -1;
  const folders = fileOf(site).path.split('/').slice(0, -1);
  const others = file.path.split('/');
  const parting = folders.findIndex((folder, index) => folder !== others[index]);
  return parting < 0 ? folders.length : parting;
}
