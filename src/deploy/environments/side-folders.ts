import { directoryOf, isWithin, nameOf } from '../../tree/paths';
import type { Layout } from '../gitops/layout';
import { stagesIn } from './names';

const retired = /(?:^|\/)[._]?(?:archived?|archives|deprecated|disabled|graveyard|node_modules|old|retired|unused)\//i;

// Further down, `test` is more likely a stage.
const aside =
  /^(?:test|(?:.*?\/)??(?:\.[^/.][^/]*|docs?|examples?|samples?|tests|__tests__|test-?data|(?:__)?fixtures?(?:__)?|e2e))(?=\/)/i;

/** Whether a file is in an archive folder, from which nothing is installed. */
export const isRetired = (path: string): boolean => retired.test(path);

/** The hidden folder, or that of docs, examples or tests, that holds a file. What is in there speaks only for it. */
export const sideFolderOf = (path: string): string | undefined => aside.exec(path)?.[0];

// Other hidden folders, such as .k8s and .helm, are often what is deployed.
const neverApplied =
  /(?<=^|\/)(?:\.(?:ci|circleci|devcontainer|github(?!\/workflows)|gitlab|tests?)|docs?|examples?|samples?|tests?|__tests__|test[-_]?data|(?:__)?fixtures?(?:__)?|e2e)(?=\/)/gi;

/** Under these, `docs` or `test` is the name of an application or an environment. */
const listsByName = /(?:^|\/)(?:apps|applications|services|workloads|namespaces|overlays|envs?|environments|clusters)$/;

/** Whether a path is in a folder of tests, examples, docs or archives that the user did not ask for by name. */
export function isAside(path: string, scope: readonly string[], layout: Layout): boolean {
  const folders = [...path.matchAll(neverApplied), ...path.matchAll(new RegExp(retired, 'gi'))];
  return folders.some(({ index, 0: written }) => {
    const folder = path.slice(0, index + written.length).replace(/\/$/, '');
    const parent = directoryOf(folder);
    if (scope.some((asked) => isWithin(asked, folder))) return false;
    if (isRetired(`${folder}/`)) return true;
    const isStage =
      written === 'test' && layout.foldersIn(parent).some((each) => each !== folder && stagesIn(nameOf(each)).length);
    return !isStage && !listsByName.test(parent);
  });
}
