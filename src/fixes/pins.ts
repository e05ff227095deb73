import { catalogOf } from '../catalog/catalog';
import { compareReleases, type Release } from '../catalog/releases';
import type { Analysis } from '../findings/analysis';
import { fileOf, offsetOf, type Site } from '../manifests/document';
import { Declined, type Edit, editKey } from '../manifests/edit';
import type { Pin } from '../releases/pin';
import { crdKind } from '../schema/crd';
import type { Snapshot } from '../secrets/snapshot';
import { uniqueBy } from '../util/collections';
import type { Unfixed, Proposal } from './proposal';

/** The edits that move pins to the releases of `to`. An environment that is past its release already stays there. */
export function bumpsTo(to: Readonly<Record<string, Release>>, { head, workspace }: Analysis) {
  const proposals: Proposal[] = [];
  const leftOut: Unfixed[] = [];
  for (const [id, release] of Object.entries(to)) {
    const pins = head.pinned.inForce.filter(
      ({ operator, site }) => operator.id === id && site && workspace.inScope(fileOf(site).path),
    );
    const sideOf = ({ releases }: Pin) => compareReleases(releases.at(-1) ?? '0.0.0', release);
    const direction = pins.every((pin) => sideOf(pin) > 0) ? 1 : -1;
    if (!pins.length)
      leftOut.push({ file: '.', status: 'undone', reason: `No release of ${id} is pinned here, so none is moved.` });
    const moving = pins.filter((pin) => sideOf(pin) === direction);
    for (const { file, text } of besidePins(moving, release, head))
      leftOut.push({ file, status: 'optional', reason: text });
    for (const { site } of direction < 0 ? pins.filter((pin) => sideOf(pin) > 0) : [])
      if (site)
        leftOut.push({
          file: fileOf(site).path,
          status: 'optional',
          reason: `This pin is newer than ${release}, so it stays. To move it back, name its path.`,
        });
    for (const pin of moving) {
      const { site, operator } = pin;
      if (!site) continue;
      const file = fileOf(site).path;
      try {
        const edit = bumpOf(pin, site, release);
        const deeds = [{ file, description: `Sets ${operator.title} to ${release}.` }];
        proposals.push({ key: editKey(edit), safety: 'safe', deeds, edits: [edit], subjects: [], expected: new Map() });
      } catch (error) {
        if (!(error instanceof Declined)) throw error;
        leftOut.push({
          file,
          status: 'undone',
          reason: `Set ${operator.title} to ${release} by hand, because ${error.message}.`,
        });
      }
    }
  }
  return { proposals: uniqueBy(proposals, ({ key }) => key), leftOut };
}

/** The files that have to change along with some pins, and that only another program can write. */
export function besidePins(
  pins: readonly Pin[],
  release: Release,
  { sources }: Snapshot,
): { file: string; text: string }[] {
  const operator = pins[0]?.operator;
  if (!operator) return [];
  const locks = pins.flatMap(({ site }) => {
    const path = site ? fileOf(site).path : '';
    const lock = path.replace(/(?<=(?:^|\/)(?:Chart|requirements))\.yaml$/, '.lock');
    return lock !== path && sources.tree.has(lock)
      ? { file: lock, text: 'Run `helm dependency update` beside this lock file.' }
      : [];
  });
  const groups = Object.keys(operator.kinds).map((group) => `  group: ${group}`);
  const crds = sources
    .filesNaming((name) => name === crdKind)
    .filter(({ text }) => groups.some((line) => text.includes(line)));
  const text = `The repository holds the operator's CRDs. Render or download those of ${release} in their place.`;
  return [...locks, ...crds.map(({ path }) => ({ file: path, text }))];
}

/** Whether `--bump` can move a pin. */
export function canBump(pin: Pin, release: Release): boolean {
  try {
    return Boolean(pin.site && bumpOf(pin, pin.site, release));
  } catch (error) {
    if (error instanceof Declined) return false;
    throw error;
  }
}

/** A pin holds either the release or the version of a chart, which may be numbered apart. */
function bumpOf({ operator, releases }: Pin, site: Site, release: Release): Edit {
  const [file, offset] = [fileOf(site), offsetOf(site)];
  const [line = ''] = file.text.slice(offset, offset + 1000).split(/\r?\n| #/, 1);
  const [now, other] = releases;
  if (/sha256:/.test(line)) throw new Declined('it is pinned by digest');
  const charts = operator.upstream ? catalogOf(operator.id).charts : {};
  const match = [...line.matchAll(/(?<![\d.]|(?:[~^<>]|[<>]=) ?v?)\d+\.\d+\.\d+(?:-\d+)?(?![\d.]*\d)/g)].find(
    ([version]) => version === now || charts[version] === now,
  );
  if (!match || other) throw new Declined('it is not written as one version');
  const from = match[0];
  const to = from === now ? release : Object.keys(charts).findLast((version) => charts[version] === release);
  if (!to) throw new Declined('no chart for that release is on record');
  return { op: 'retype', site: { file, offset: offset + match.index }, from, to };
}

/** What `latest` stands for: the newest release on record, unless the repository runs a later one. */
export const latestOf = (id: string, recorded: Release, { head }: Analysis): Release =>
  head.pinned.inForce
    .flatMap(({ operator, releases }) => (operator.id === id ? releases : []))
    .reduce((a, b) => (compareReleases(a, b) < 0 ? b : a), recorded);

/** `parsed` with `latest` settled, wherever `given` has that word. */
export const withLatest = (
  given: Readonly<Record<string, string>>,
  parsed: Readonly<Record<string, Release>>,
  analysis: Analysis,
) =>
  Object.fromEntries(
    Object.entries(parsed).map(([id, release]) => [
      id,
      given[id] === 'latest' ? latestOf(id, release, analysis) : release,
    ]),
  );
