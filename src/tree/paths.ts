import { posix, relative, sep } from 'node:path';
import { rootOf } from './checkouts';

/** The root directory is `.`, as `posix.dirname` has it. */
export const directoryOf = (path: string): string => {
  const slash = path.lastIndexOf('/');
  return slash < 0 ? '.' : path.slice(0, slash);
};

/** The nearest first, and the top of its checkout last. */
export const directoriesAbove = (path: string): string[] =>
  path === rootOf(path) ? [] : [directoryOf(path), ...directoriesAbove(directoryOf(path))];

export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** `reference` as a path from the root, or undefined when it leaves the tree. */
export function resolveIn(directory: string, reference: string): string | undefined {
  // Nearly every reference goes up some levels and then down, which needs no normalising.
  const plain = /^(?:\.\/)?((?:\.\.\/)*)(\w[\w.-]*(?:\/\w[\w.-]*)*)\/?$/.exec(reference);
  if (plain) {
    let above = directory;
    for (let steps = (plain[1] ?? '').length / '../'.length; steps > 0; steps--) {
      if (above === '.') return undefined;
      above = directoryOf(above);
    }
    return above === '.' ? plain[2] : `${above}/${plain[2]}`;
  }
  const path = posix.join(directory, reference).replace(/\/$/, '');
  return posix.isAbsolute(reference) || path === '..' || path.startsWith('../') ? undefined : path;
}

export const isWithin = (path: string, directory: string): boolean =>
  directory === '.' || path === directory || (path.startsWith(directory) && path[directory.length] === '/');

/** How many leading folders two paths share. */
export function sharedFolders(one: string, other: string): number {
  let shared = 0;
  for (let at = 0; at < one.length && one[at] === other[at]; at++) if (one[at] === '/') shared++;
  return shared;
}

/** A test for being one of `paths`, or below one. */
export function pathTest(paths: readonly string[]): (path: string) => boolean {
  const known = new Set(paths);
  const test = (path: string): boolean => known.has(path) || (path !== '.' && test(directoryOf(path)));
  return known.has('.') ? () => true : test;
}

/** The path from one place on disk to another, as trees spell it. */
export const treePath = (from: string, to: string): string => relative(from, to).replaceAll(sep, '/') || '.';

export const isScanned = (path: string): boolean =>
  /\.(?:ya?ml|json|tpl|tf|tofu|gotmpl|j2|jinja2?|tmpl|tftpl)$|(?:^|\/)Kustomization$/i.test(path);
