// What a reviewer should see although no Secret changes for certain.
import type { Workspace } from '../findings/analysis';
import type { Site } from '../manifests/document';
import { shownKey } from '../manifests/field-names';
import type { Deployed } from '../deploy/deployed';
import { pairByTarget } from '../deploy/pairing';
import type { Resource } from '../releases/resource';
import { behaviourOf } from '../secrets/behaviour';
import type { Change } from '../secrets/change';
import { identityOf, nameKey } from '../secrets/names';
import { ownName } from '../secrets/parts';
import type { Reader } from '../secrets/readers';
import type { Snapshot } from '../secrets/snapshot';
import { writersOf } from '../secrets/writer';
import { outdatedPinsOf } from '../stores/outdated-pins';
import { groupBy, unique, uniqueBy } from '../util/collections';
import { count, listed } from '../util/words';
import { expressionsIn } from './chart-values';
import { filesOnlyIn, isSame } from './edits';
import { secretsReadBy } from './readers';
import type { PlanNote } from './shapes';
import { environmentOf, lineOf, nameIn, titleOf } from './shown';
import type { SecretStep } from './steps';
import type { Upstream } from './upstream';

interface Note {
  readonly about: Deployed;
  readonly site: Site;
  readonly message: string;
}

export function notesOn(
  change: Change,
  steps: readonly SecretStep[],
  upstream: Upstream,
  { inScope, show }: Workspace,
): PlanNote[] {
  const heldBack = steps.flatMap(({ node, heldBack: why }) =>
    why
      ? {
          about: node.objects[0],
          site: node.site,
          message: `The change does not reach ${secretTitle(node.writers[0]?.name)}, because ${why}`,
        }
      : [],
  );
  const access = Array.from(upstream.accessEdits, ([about, { edit, writers }]) => ({
    about,
    site: about.siteOf(edit.firstField, 'key'),
    message: `${edit.text}. ${count(writers.size, 'Secret depends', 'Secrets depend')} on it`,
  }));
  const planned = new Set(steps.flatMap(({ node }) => node.objects));
  const refilled = [...upstream.refilled]
    // A setting such as the refresh interval changes no content.
    .map(([about, paths]) => ({ about, paths: paths.filter((path) => decidesContent(about, path)) }))
    .filter(({ about, paths }) => paths.length && !planned.has(about))
    .map(({ about, paths }) => ({
      about,
      site: about.siteOf(ownName),
      message: `The chart's values change at ${listed(paths.map(shownKey))}, which ${titleOf(about)} is made from. \`--render\` shows what that does`,
    }));
  const notes = [
    ...newReads(change, steps),
    ...heldBack,
    ...access,
    ...refilled,
    ...unreadable(change),
    ...outdatedPins(change),
  ]
    .filter(({ about }) => inScope(about.file) || about.build?.overlays.some(inScope))
    .map(({ about, site, message }) => ({ environment: environmentOf(about.target), ...lineOf(site, show), message }));
  const locked = lockedFilesIn(change)
    .filter(inScope)
    .map((path) => ({
      environment: null,
      file: show(path),
      line: 1,
      message: `\`${show(path)}\` changes, and git-crypt hides what it holds`,
    }));
  return [...notes, ...locked];
}

/** Whatever is kept under git-crypt is a secret of some kind. */
function lockedFilesIn({ base, head }: Change): string[] {
  const changed = [...filesOnlyIn(head, base), ...filesOnlyIn(base, head)];
  return unique(changed.flatMap(({ path, unreadable: why }) => (why?.includes('git-crypt') ? path : [])));
}

/** Whether a chart value gives a Secret its name, or steers a loop or a branch in its template. */
function decidesContent(resource: Resource, path: string): boolean {
  const names = expressionsIn(writersOf(resource).map(({ writtenName }) => writtenName ?? null));
  const steering = resource.document.file.text.match(/\{\{-?\s*(?:range|with|if|else|toYaml|\$\w+ :=)[^}]*/g) ?? [];
  return [names, ...steering].some((text) => text.includes(`.Values.${path}`));
}

const secretTitle = (name: string | undefined): string => (nameIn(name) ? `Secret \`${name}\`` : 'a Secret');

/** Resources that write Secrets under names that cannot be read, so that the graph has no node for them. */
function unreadable({ added, removed, edited }: Change): Note[] {
  const hidesNames = (resource: Resource) =>
    resource.document.form === 'embedded'
      ? behaviourOf(resource.operator).writes?.[resource.kind] !== undefined
      : writersOf(resource).some(({ writtenName }) => writtenName != null && nameKey(writtenName) === undefined);
  const changed = edited.flatMap(({ before, after }) => (isSame(before.value, after.value) ? [] : after));
  return Object.entries({ 'is added': added, 'is removed': removed, changes: changed }).flatMap(([event, resources]) =>
    resources.filter(hidesNames).map((about) => ({
      about,
      site: about.siteOf(ownName),
      message: `${titleOf(about)} ${event}, and which Secrets it writes cannot be read here`,
    })),
  );
}

const outdatedPins = ({ head, added, edited }: Change): Note[] =>
  [...added, ...edited.flatMap(({ before, after }) => (isSame(before.value, after.value) ? [] : after))].flatMap(
    (about) => outdatedPinsOf(about, head).map((pin) => ({ about, ...pin })),
  );

/** The names of the Secrets that each object in the changed files reads. */
function readsIn(snapshot: Snapshot, other: Snapshot): Set<string> {
  const files = filesOnlyIn(snapshot, other).filter(({ text }) => /secret/i.test(text));
  const readers = snapshot.deployed(files).flatMap((object) => snapshot.graph.readers.in(object));
  return new Set(
    readers.flatMap(({ kind, name, from }) =>
      kind === 'Secret' && nameIn(name) ? `${nameIn(name)}\0${identityOf(from)}\0${from.target.id}` : [],
    ),
  );
}

/** Objects that read a Secret which they did not read before. The plan names those of a Secret that it creates. */
function newReads({ base, head }: Change, steps: readonly SecretStep[]): Note[] {
  const [earlier, later] = [readsIn(base, head), readsIn(head, base)];
  const fresh = [...later].filter((read) => !earlier.has(read));
  if (!fresh.length) return [];
  const dropped = [...earlier].filter((read) => !later.has(read));
  const names = new Set([...fresh, ...dropped].map((read) => read.slice(0, read.indexOf('\0'))));
  const [before = [], after = []] = [base, head].map(({ graph }) => {
    const readers = [...graph.readers.of(names).values()].flat().filter(({ kind }) => kind === 'Secret');
    return [...groupBy(readers, ({ from }) => from).values()];
  });
  const { pairs, onlyAfter } = pairByTarget(before, after, ([{ from }]) => ({
    identity: identityOf(from, ''),
    file: from.file,
    namespace: from.appliedNamespace,
    target: from.target,
  }));
  const created = new Set(steps.flatMap(({ action, node }) => (action === 'create' ? node : [])));

  function notesFor(was: readonly Reader[], is: readonly Reader[]): Note[] {
    const [had, has] = [was, is].map((readers) => new Set(readers.map(({ name }) => name)));
    const former = [...(had ?? [])].flatMap((name) => (has?.has(name) ? [] : `\`${nameIn(name)}\``));
    return uniqueBy(is, ({ name }) => name).flatMap((reader) => {
      const { from, name, path } = reader;
      const nodes = had?.has(name) || !nameIn(name) ? undefined : secretsReadBy(reader, head);
      if (!nodes || (nodes.some((node) => created.has(node)) && !former.length)) return [];
      const writers = unique(nodes.flatMap(({ objects }) => objects.map(titleOf)));
      const unseen = writers.length ? undefined : head.graph.resolve(reader).unseen()[0];
      // A name in chart values that the chart may itself create says nothing of what is read.
      if (unseen && (reader.guessed || unseen.isProven) && !former.length) return [];
      const origin = writers.length
        ? `${listed(writers, 'or', 3)} writes`
        : unseen
          ? `${unseen.title} may write`
          : 'nothing in this repository writes';
      const instead = former.length ? `. It no longer reads ${listed(former)}` : '';
      const message = `${titleOf(from)} now reads Secret \`${nameIn(name)}\`, which ${origin}${instead}`;
      return { about: from, site: from.siteOf(path), message };
    });
  }
  return [
    ...pairs.flatMap((pair) => notesFor(pair.before, pair.after)),
    ...onlyAfter.flatMap((readers) => notesFor([], readers)),
  ];
}
