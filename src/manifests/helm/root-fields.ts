import { perFile, type SourceFile } from '../../tree/source-file';
import { type Action, actionsIn, BrokenTemplate } from '../../util/go/template-actions';
import type { Token } from '../../util/go/template-tokens';
import { nearest } from '../../util/words';
import { keywordOf, switchesOff, tokensOf } from './actions';

/** An action that reads a field which Helm's own context does not have. */
export interface RootField {
  readonly offset: number;
  readonly name: string;
}

const helmObjects = ['Values', 'Release', 'Chart', 'Capabilities', 'Files', 'Template', 'Subcharts'];
const mayReadOne = new RegExp(`[\\s({$]\\.(?!(?:${helmObjects.join('|')})\\b)\\w|\\b(?:index|get)\\s+\\.\\s`);

/** In order. None where `range`, `with` or `define` gives the dot another meaning, in YAML comments or in `if false`. */
export const rootFieldsIn = perFile<readonly RootField[]>((file) => {
  try {
    return file.text.includes('{{') ? scan(file) : [];
  } catch (error) {
    if (error instanceof BrokenTemplate) return [];
    throw error;
  }
});

function scan(file: SourceFile): RootField[] {
  const fields: RootField[] = [];
  // For each open block, whether its current branch may run with Helm's context as the dot.
  const scopes: boolean[] = [];
  for (const action of actionsIn(file.text)) {
    const keyword = keywordOf(action);
    if (keyword === 'end' || keyword === 'else') scopes.pop();
    const isAtRoot = scopes.at(-1) ?? true;
    const name = isAtRoot && mayReadOne.test(action.written) ? foreignField(tokensOf(action)) : undefined;
    if (name !== undefined && !isInComment(action, file)) fields.push({ offset: action.offset, name });
    if (!keyword || keyword === 'end') continue;
    scopes.push(isAtRoot && /^(?:if|else(?!\s+with))\b/.test(action.body) && !switchesOff(action));
  }
  return fields;
}

function foreignField(tokens: readonly Token[]): string | undefined {
  for (const [index, { kind, text, offset }] of tokens.entries()) {
    const [before, after] = [tokens[index - 1], tokens[index + 1]];
    if (kind === 'dot' && /^(?:index|get)$/.test(before?.text ?? '') && after?.kind === 'string') {
      const key = after.text.slice(1, -1);
      if (!helmObjects.includes(key)) return key;
    }
    const isChained = before?.text === ')' && before.offset + 1 === offset;
    const [, name = '', inner] = kind === 'field' && !isChained ? text.split('.') : [];
    // `.Value.x` is a slip in Helm's own terms, and Helm says so itself.
    if (name && !helmObjects.includes(name) && !(inner && nearest(name, helmObjects))) return name;
  }
  return undefined;
}

function isInComment({ offset }: Action, file: SourceFile): boolean {
  const { line, column } = file.positionOf(offset);
  return /^\s*#|\s#\s[^"']*$/.test(file.line(line).slice(Math.max(0, column - 400), column - 1));
}
