// What a line looks like, for when no schema says whether it holds a secret value.

const structure =
  /^\s*(?:---|[[\]{},]*|(?:- )?(?:[\w.-]+:(?: [|>]-?)?|"?(?:apiVersion|kind|group|version|name|namespace|path|op)"?\s*[:=]\s*[^\s{[]+))$/;
const credential =
  /(?:passw(?:or)?d|passphrase|token|secret|credentials?|(?:api|access|private|secret)[_-]?key)["']?\s*[:=]\s*["']?[^\s{["']|:\/\/[^\s/:]+:[^\s/]+@/i;
const action = /\{\{.{0,500}?\}\}|<%=.{0,500}?%>/g;
const keyInLookup = /\bindex \. \\?"[\w.-]+\\?"|\bdata\[\\?["'][\w.-]+\\?["']\]/g;
/** How a Helm template prints text that is a template for the operator. */
const helmEscape = /\{\{-?\s*(?:`([^`]*)`|"(\{\{|\}\})"|"(\{\{[^"]*\}\})")\s*(?:\| quote\s*)?-?\}\}/g;
const plainWord = /^(?:\d{0,5}|(?!.*(?:secret|passw))[a-z]{1,10})$/;
const longestLine = 2000;

export const isStructure = (line: string): boolean => line.length < longestLine && structure.test(line.trim());

export const namesCredential = (line: string): boolean => line.length > longestLine || credential.test(line);

/** A line of a template that only refers to values: its own text is key names and a few short, plain words. */
export function onlyRefers(written: string): boolean {
  if (written.length > longestLine) return false;
  const line = written.replace(helmEscape, '$1$2$3');
  if (/^\s*[\w.-]+: [|>][+-]?\s*$/.test(line)) return true;
  const actions = line.match(action);
  if (!actions || actions.some((each) => /["'`]/.test(each.replace(keyInLookup, '')))) return false;
  const own = line.replace(action, '');
  const words = own.replace(/^\s*["']?[\w.-]+["']?\s*[:=]/, '').split(/[^\p{L}\p{N}]+/u);
  return !credential.test(own) && words.every((word) => plainWord.test(word));
}
