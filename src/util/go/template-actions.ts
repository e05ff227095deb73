/** One `{{ ... }}`. */
export interface Action {
  readonly offset: number;
  readonly end: number;
  readonly written: string;
  /** Without the braces, trim markers and outer white space. */
  readonly body: string;
  readonly trimsLeft: boolean;
  readonly trimsRight: boolean;
}

/** Go would refuse the template. The message completes "not checked because ...". */
export class BrokenTemplate extends Error {
  constructor(
    readonly offset: number,
    reason: string,
  ) {
    super(reason);
  }
}

const commentOpening = /\{\{(?:-[ \t\r\n])?\/\*/y;
const stringOrClosing = /\}\}|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|`[^`]*`?|'\\?.'/g;

function endOfAction(text: string, offset: number): number {
  commentOpening.lastIndex = offset;
  stringOrClosing.lastIndex = commentOpening.test(text) ? text.indexOf('*/', commentOpening.lastIndex) : offset + 2;
  const isOpenComment = stringOrClosing.lastIndex < 0;
  for (let match = stringOrClosing.exec(text); match && !isOpenComment; match = stringOrClosing.exec(text)) {
    if (match[0] === '}}') return stringOrClosing.lastIndex;
  }
  throw new BrokenTemplate(offset, 'a `{{` is not closed');
}

/** Finds the actions of a Go template, for Helm charts and operators alike. Throws `BrokenTemplate`. */
export function* actionsIn(text: string): Generator<Action> {
  for (let offset = text.indexOf('{{'), end = 0; offset >= 0; offset = text.indexOf('{{', end)) {
    end = endOfAction(text, offset);
    const written = text.slice(offset, end);
    const [trimsLeft, trimsRight] = [/^\{\{-[ \t\r\n]/.test(written), /^[ \t\r\n]-\}\}$/.test(written.slice(-4))];
    const body = written.slice(trimsLeft ? 3 : 2, trimsRight ? -3 : -2).trim();
    yield { offset, end, written, body, trimsLeft, trimsRight };
  }
}
