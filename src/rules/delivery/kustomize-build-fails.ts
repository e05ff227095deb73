import { type GeneratorFile, generatorFields, generatorFilesOf } from '../../manifests/kustomize/generator-inputs';
import type { Item } from '../../manifests/kustomize/item';
import type { Kustomization } from '../../manifests/kustomize/kustomization';
import { Manifest } from '../../manifests/manifest';
import { listAt, textAt, Unknown } from '../../manifests/value';
import type { Change } from '../../secrets/change';
import type { Snapshot } from '../../secrets/snapshot';
import { groupBy } from '../../util/collections';
import type { Problem, Reporter, Rule } from '../rule';
import { isAbsent, isGitIgnored } from './absent';

const outcome = 'Kustomize stops, so nothing in this build is applied.';

export const kustomizeBuildFails: Rule = {
  id: 'kustomize-build-fails',
  summary: 'A Kustomize build that holds secret resources fails on a patch or a generator',
  severity: 'error',
  effect: 'fails',
  tree(snapshot, report, change) {
    reportPatches(snapshot, report);
    // Whether the last overlay of each build is seen to be applied, by the folders that the build passes through.
    const holding = new Map<string, boolean>();
    for (const { build, leftOut, applied } of snapshot.resources) {
      for (const directory of leftOut ? [] : (build?.overlays ?? []))
        holding.set(directory, holding.get(directory) || applied === 'always');
    }
    for (const [directory, isApplied] of holding) {
      const kustomization = snapshot.overlays.kustomizations.get(directory);
      if (!kustomization) continue;
      for (const problem of malformedEntries(kustomization)) report(problem);
      for (const input of generatorFields.flatMap((field) => generatorFilesOf(kustomization, field))) {
        const problem = missing(input, isApplied, snapshot, change);
        if (problem) report(problem);
      }
    }
  },
};

/** What is not modelled may have changed the object first. */
const isExact = ({ partial, document }: Item): boolean => !partial && document.form === 'plain';

function reportPatches({ built, kinds, resources }: Snapshot, report: Reporter): void {
  const failures = built.skipped.filter(({ failed }) => failed);
  const byDocument = groupBy(failures.length ? resources : [], ({ document }) => document);
  for (const { failed, site, affected } of failures) {
    const [item] = affected;
    if (!failed || !item || !isExact(item)) continue;
    const manifest = new Manifest(item.document, item.value);
    const deployed = byDocument.get(item.document)?.filter(({ partial }) => partial);
    if (!kinds.operatorOf(manifest)) continue;
    const isTest = textAt(failed.document.value, ...failed.path, 'op') === 'test';
    report({
      site: failed,
      subject: deployed?.find(({ isInUse }) => isInUse) ?? deployed?.[0] ?? manifest,
      key: `patch in ${site.document.file.path}`,
      message: isTest
        ? `This \`test\` does not hold for ${manifest.title}. ${outcome}`
        : `This operation does not apply to ${manifest.title}, which lacks the path that it names. ${outcome}`,
      advice: 'Bring the patch in line with the resource.',
      related: [{ site: manifest.siteOf(['kind']), message: `${manifest.title} is declared here.` }],
    });
  }
}

/** `ParseLiteralSource` and `AddKeyValuePairs` in Kustomize's api/kv and api/internal/generators. */
function malformedEntries(kustomization: Kustomization): Problem[] {
  const { fields, siteOf, directory } = kustomization;
  return generatorFields.flatMap((field) =>
    listAt(fields, field).flatMap((generator, index) => {
      const keys = new Set<string>();
      return listAt(generator, 'literals').flatMap((literal, item): Problem | [] => {
        if (literal instanceof Unknown) return [];
        const key = typeof literal === 'string' ? /^[^=]+(?==)/.exec(literal)?.[0] : undefined;
        const isRepeated = key !== undefined && keys.size === keys.add(key).size;
        if (key !== undefined && !isRepeated) return [];
        return {
          site: siteOf([field, index, 'literals', item]),
          key: `${directory} ${textAt(generator, 'name')} ${isRepeated ? 'repeated' : 'malformed'}`,
          message: `This literal ${isRepeated ? 'repeats a key' : 'is not text of the form `key=value`'}. ${outcome}`,
          advice: isRepeated ? 'Remove one of the two.' : 'Write it as `key=value`, in quotes if it holds `: `.',
        };
      });
    }),
  );
}

function missing(
  { path, site }: GeneratorFile,
  isApplied: boolean,
  snapshot: Snapshot,
  change?: Change,
): Problem | undefined {
  // A GitOps tool has only what is in Git.
  if (!isAbsent(path, snapshot) || (!isApplied && isGitIgnored(path, snapshot))) return undefined;
  const isDeleted = change?.base.sources.file(path) !== undefined;
  return {
    site,
    key: path,
    severity: isApplied || isDeleted ? 'error' : 'warning',
    message: `The file that this generator reads is not in the repository. ${outcome}`,
    advice: 'Restore the file, or mend the entry.',
  };
}
