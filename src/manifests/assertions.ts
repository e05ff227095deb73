import { directoryOf, nameOf } from '../tree/paths';
import type { Tree } from '../tree/source-file';

const suiteFiles = ['chainsaw-test.yaml', 'chainsaw-test.yml', 'kyverno-test.yaml', 'kyverno-test.yml'];

/** Whether a file belongs to a kuttl, Chainsaw or Kyverno test. Such files hold parts of objects, and none is deployed. */
export function isTestData(path: string, tree: Tree): boolean {
  if (!/assert|error|test/.test(path)) return false;
  if (/^\d+-(?:assert|errors)\b/.test(nameOf(path)) || /(?:^|\/)\.(?:chainsaw|kyverno)-tests?\//.test(path))
    return true;
  const directory = directoryOf(path);
  return directory !== '.' && suiteFiles.some((name) => tree.has(`${directory}/${name}`));
}
