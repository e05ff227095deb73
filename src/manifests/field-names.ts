import { fieldName, type Path } from './value';

/** Whether a key or name reads as words. A slip in the YAML can turn a secret value into a key, and those do not. */
export const isPlainName = (name: string): boolean =>
  /^[$.]?[\w./-]{1,100}$/.test(name) &&
  name
    .split(/[_./-]/)
    .every((word) => word.length <= 40 && /^\D*\d{0,4}\D*$/.test(word) && !/(?:[a-z][A-Z].*){6}/.test(word));

/** A field as messages name it, between backticks, with any key that could be a secret value left out. */
export const shownField = (path: Path): string =>
  `\`${fieldName(path.map((step) => (typeof step === 'number' || isPlainName(step) ? step : '…')))}\``;
