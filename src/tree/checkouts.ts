/**
 * The files of another checkout, which `--with` names, join the tree under a folder whose name starts with a colon.
 * Git for Windows cannot check such a folder out, so repositories have none of their own.
 */
export const rootForCheckout = (name: string): string => `:${name}`;

/** The top of the checkout that a path belongs to: `.` for the one under review. */
export const rootOf = (path: string): string => (path.startsWith(':') ? (path.split('/', 1)[0] ?? path) : '.');

export const isInOtherCheckout = (path: string): boolean => path.startsWith(':');

/** A path as its own checkout spells it. */
export const fromOwnRoot = (path: string): string =>
  isInOtherCheckout(path) ? path.slice(rootOf(path).length + 1) || '.' : path;
