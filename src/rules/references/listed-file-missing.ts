import { posix } from 'node:path';
import type { Fix } from '../../manifests/edit';
import { kustomizationFile } from '../../manifests/kustomize/kustomization';
import { typeNamesIn } from '../../manifests/type-names';
import type { Snapshot } from '../../secrets/snapshot';
import { directoriesAbove, directoryOf, nameOf, resolveIn } from '../../tree/paths';
import type { SourceFile } from '../../tree/source-file';
import { cached, lazy } from '../../util/collections';
import { nearest } from '../../util/words';
import type { Rule } from '../rule';
import { type Missing, missingDirectories, missingEntries, Presence } from './listings';

const secretWords = /secret|sealed|sops|\.enc\b|credential|creds|issuer|certificate/i;

/** The fields of readers, by their text: building the objects to be sure would take too long. */
const readsSecrets =
  /(?:secret(?:Key)?Ref|secretName|existingSecret|imagePullSecrets|secretProviderClass|certificateRefs)["']?:/i;

const scaffolding = /(?:^|[/._-])(?:templates?|skeletons?|scaffolds?|boilerplate)(?:$|[/._-])|\{\{/i;

/** Past this many, a folder's names are not searched for the one that was meant. */
const mostCompared = 1000;

export const listedFileMissing: Rule = {
  id: 'listed-file-missing',
  summary:
    'A kustomization or a GitOps tool names a path that is not there, so Secrets or their readers are not applied',
  severity: 'error',
  effect: 'fails',
  tree(snapshot, report, change) {
    const presence = new Presence(snapshot);
    const earlier = lazy(() => {
      const base = change && new Presence(change.base);
      return change && base && { mattered: concernsSecrets(change.base, base), faults: faultsIn(change.base, base) };
    });
    const excused = lazy(() => new Set(earlier()?.faults.flatMap(({ path, isRelevant }) => (isRelevant ? [] : path))));
    for (const fault of faultsIn(snapshot, presence)) {
      const { site, entry, path, from, applier, isBare, meant } = fault;
      const wasSecret = earlier()?.mattered(path) === true;
      if (!fault.isRelevant && !wasSecret) continue;
      // A change that only adds to a build which was broken already did not break it.
      const isDoubt = fault.isDoubt || excused().has(path);
      const spelling = meant && `${entry.startsWith('./') ? './' : ''}${posix.relative(`/${from}`, `/${meant}`)}`;
      const fix: Fix | undefined =
        spelling && 'document' in site
          ? {
              safety: 'review',
              description: `Name \`${spelling}\`. Check that this is what was meant.`,
              edits: [{ op: 'set', site, value: spelling }],
            }
          : undefined;
      const flaw = isBare ? 'holds no kustomization' : 'is not in the repository';
      const outcome = applier
        ? `${applier.manifest.title} applies nothing`
        : 'Kustomize cannot build this kustomization, and nothing that includes it is applied';
      report({
        site,
        key: path,
        severity: isDoubt ? 'warning' : 'error',
        message: `\`${entry}\` ${flaw}, so ${outcome}.${spelling ? ` Did you mean \`${spelling}\`?` : ''}`,
        advice: isBare
          ? 'Add a `kustomization.yaml` there, or list its files.'
          : presence.isIgnoredByGit(path)
            ? 'A `.gitignore` matches it, so it may never have been committed.'
            : 'Commit it, or correct the path.',
        fix,
      });
    }
  },
};

/** What is missing, with what was probably meant, and whether Secrets are concerned. */
function faultsIn(snapshot: Snapshot, presence: Presence) {
  const matters = concernsSecrets(snapshot, presence);
  const applied = lazy(() => new Set(snapshot.targets.repository.entryPoints.map(({ directory }) => directory)));
  return [...missingEntries(snapshot, presence), ...missingDirectories(snapshot, presence)].flatMap((missing) => {
    const { path, from, applier, isBare, isDoubt } = missing;
    const builds = applier ? [] : [from, ...snapshot.overlays.including(from)];
    // A script may make the file, or copy the kustomization elsewhere, which a GitOps tool never does.
    const mayBeScripted = !applier && !builds.some((each) => applied().has(each));
    if (mayBeScripted && (presence.isIgnoredByGit(path) || scaffolding.test(from))) return [];
    const meant = isBare ? undefined : meantBy(missing, snapshot, presence);
    const isRelevant =
      (!isDoubt || meant !== undefined) && (secretWords.test(nameOf(path)) || [...builds, meant ?? path].some(matters));
    return { ...missing, meant, isRelevant };
  });
}

/** Tells whether a file, or what is built from a directory, holds secret resources or their readers. */
function concernsSecrets(snapshot: Snapshot, presence: Presence): (path: string) => boolean {
  const { sources, overlays, kinds, targets } = snapshot;
  const holds = (file: SourceFile) => kinds.areNamedIn(typeNamesIn(file)) || readsSecrets.test(file.text);
  const known = new Map<string, boolean>();
  const test = (path: string): boolean =>
    cached(known, path, () => {
      // Kustomizations may include each other.
      known.set(path, false);
      const [file, kustomization] = [sources.file(path), overlays.kustomizations.get(path)];
      if (file) return file.isScanned && holds(file);
      if (kustomization) {
        const { fields, resources, components } = kustomization;
        return fields.secretGenerator !== undefined || [...resources, ...components].some(test);
      }
      const files = presence.filesByFolder().get(path) ?? [];
      return [...files.map((each) => each.path), ...targets.repository.layout.foldersIn(path)].some(test);
    });
  return test;
}

const stemOf = (name: string): string => name.replace(/(?:\.(?:sops|enc))?\.(?:ya?ml|json)$|[-_]/g, '').toLowerCase();

/** The path that is there with one part of it spelt otherwise, or else the only manifest beside it that nothing lists. */
function meantBy({ path, applier }: Missing, snapshot: Snapshot, presence: Presence): string | undefined {
  const { overlays, targets } = snapshot;
  const folder = directoriesAbove(path).find((above) => presence.hasFolder(above)) ?? '.';
  const [wrong = '', ...rest] = path.slice(folder === '.' ? 0 : folder.length + 1).split('/');
  const files = (presence.filesByFolder().get(folder) ?? []).filter((file) => file.exists && file.isScanned);
  const children = [...(applier ? [] : files.map((file) => file.path)), ...targets.repository.layout.foldersIn(folder)];
  if (children.length > mostCompared) return undefined;
  const own = overlays.kustomizations.get(directoryOf(path));
  const isListed = (each: string) => [own?.resources, own?.inputs].some((paths) => paths?.includes(each));
  const candidates = new Map(
    children.flatMap((child) => {
      const whole = resolveIn(child, rest.join('/') || '.') ?? child;
      const isThere = presence.hasFile(whole) || presence.hasFolder(whole);
      return isThere && !isListed(whole) && !kustomizationFile.test(whole) ? [[stemOf(nameOf(child)), whole]] : [];
    }),
  );
  const near = candidates.get(nearest(stemOf(wrong), candidates.keys()) ?? '');
  if (near !== undefined || applier || rest.length || !/\.ya?ml$/.test(wrong)) return near;
  const spare = files.filter(
    (file) =>
      !isListed(file.path) &&
      !overlays.including(file.path).length &&
      !overlays.commentsOut(file.path) &&
      snapshot.kinds.areNamedIn(typeNamesIn(file)),
  );
  return spare.length === 1 && secretWords.test(wrong) ? spare[0]?.path : undefined;
}
