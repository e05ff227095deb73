import { isRetired, sideFolderOf } from './environments/side-folders';
import { kustomizationFile } from '../manifests/kustomize/kustomization';
import type { Deployed } from '../releases/resource';

/** A patch, or a file that nothing applies. A base that awaits its overlay is partial too, but it is an object. */
export const isPatch = ({ partial, build }: Deployed): boolean => partial && !build;

/** A Secret from Kustomize's generator, whose name changes with its content. */
export const hasHashedName = ({ document }: Deployed): boolean =>
  document.conditional === true && kustomizationFile.test(document.file.path);

/** It is in a folder of examples, tests or archives. */
export const isAside = ({ file }: Deployed): boolean => isRetired(file) || sideFolderOf(file) !== undefined;

/** It is applied, and as it stands. */
export const isCertain = ({ partial, document }: Deployed): boolean =>
  !partial && !document.conditional && !document.speculative;
