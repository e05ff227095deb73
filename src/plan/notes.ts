// What a reviewer should see although no Secret changes for certain.
import type { Workspace } from '../findings/analysis';
import type { Resource } from '../releases/resource';
import { behaviourOf } from '../secrets/behaviour';
import type { Change } from '../secrets/change';
import { nameKey } from '../secrets/names';
import { ownName } from '../secrets/parts';
import type { Snapshot } from '../secrets/snapshot';
import { writersOf } from '../secrets/writer';
import { outdatedPinsOf } from '../stores/outdated-pins';
import { unique } from '../util/collections';
import { count } from '../util/words';
import { expressionsIn, fillingsText } from './fillings';
import { isSame } from './edits';
import { newReadsIn, type Note } from './new-reads';
import type { PlanNote } from './shapes';
import { environmentOf, lineOf, nameIn, titleOf } from './shown';
import type { SecretStep } from './steps';
import type { UpstreamChanges } from './upstream';

export function notesOn(
  change: Change,
  steps: readonly SecretStep[],
  upstream: UpstreamChanges,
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
      message: `${titleOf(about)} may write other Secrets or keys, since ${fillingsText(about, paths)}`,
    }));
  const notes = [
    ...newReadsIn(change, steps),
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
  const onlyIn = ({ sources }: Snapshot, other: Snapshot) =>
    [...sources.tree.values()].filter((file) => other.sources.tree.get(file.path) !== file);
  const changed = [...onlyIn(head, base), ...onlyIn(base, head)];
  return unique(changed.flatMap(({ path, unreadable: why }) => (why?.includes('git-crypt') ? path : [])));
}

/** Whether a chart value or variable gives a Secret its name, or steers a loop or a branch in its template. */
function decidesContent(resource: Resource, path: string): boolean {
  const names = expressionsIn(writersOf(resource).map(({ writtenName }) => writtenName ?? null));
  const steering = resource.document.file.text.match(/\{\{-?\s*(?:range|with|if|else|toYaml|\$\w+ :=)[^}]*/g) ?? [];
  return [names, ...steering].some((text) => text.includes(`.Values.${path}`) || text.includes(`\${${path}`));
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
