import type { Rule } from '../../rule';
import { malformedLiterals, missingInputs } from './inputs';
import { failedOperations, failedTestsBeside, strandedPatches } from './patches';

export const kustomizeBuildFails: Rule = {
  id: 'kustomize-build-fails',
  summary: 'A Kustomize build that holds secret resources fails on a patch or a generator',
  severity: 'error',
  effect: 'fails',
  tree(snapshot, report, change) {
    if (!snapshot.overlays.kustomizations.size) return;
    // The folders that secret resources pass through, and whether a GitOps tool is seen to build them.
    const holding = new Map<string, boolean>();
    for (const { build, leftOut, applied } of snapshot.resources) {
      for (const directory of leftOut ? [] : (build?.overlays ?? []))
        holding.set(directory, holding.get(directory) || applied === 'always');
    }
    const problems = [
      ...failedOperations(snapshot),
      ...failedTestsBeside(holding.keys(), snapshot),
      ...strandedPatches(snapshot),
      ...[...holding.keys()].flatMap((directory) => malformedLiterals(snapshot.overlays.kustomizations.get(directory))),
      ...missingInputs(holding, snapshot, change),
    ];
    for (const problem of problems)
      report({ ...problem, message: `${problem.message} Kustomize stops, so nothing in this build is applied.` });
  },
};
