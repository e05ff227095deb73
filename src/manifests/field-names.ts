import { fieldName, type Path } from './value';

const apiVersion = /^v\d+(?:alpha|beta)\d+$/;

/** Letters with one short number at most, and not cased at random. */
const isWord = (word: string): boolean =>
  apiVersion.test(word) || (word.length <= 40 && /^\D*\d{0,4}\D*$/.test(word) && word.split(/[a-z][A-Z]/).length <= 6);

/** Whether a key or name reads as words. A slip in the YAML can turn a secret value into a key, and most do not. */
export const isPlainName = (name: string): boolean =>
  /^\$?[\w./-]{1,100}$/.test(name) && name.split(/[_./-]/).every(isWord);

/** A key of a Secret as messages name it, between backticks, unless it could be a secret value. */
export const shownKey = (key: string): string => `\`${isPlainName(key) ? key : '…'}\``;

/** A field as messages name it, between backticks, with any key that could be a secret value left out. */
export const shownField = (path: Path): string =>
  `\`${fieldName(path.map((step) => (typeof step === 'number' || isPlainName(step) ? step : '…')))}\``;
