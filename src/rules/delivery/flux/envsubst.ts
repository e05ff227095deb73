/** What goes wrong with one `${...}`. */
export interface SubstitutionSlip {
  /** `blank` is replaced by nothing, and `refused` stops the whole substitution. */
  readonly outcome: 'blank' | 'refused';
  /** From its `$` to the end of its name. */
  readonly opening: string;
  readonly name: string;
}

// Flux's envsubst, in fluxcd/pkg, envsubst/parse. `$$` is an escape, and a `$` without a brace is plain text.
const opening = /\$\$|\$\{(#?)([\p{L}\p{Nd}_]*)/gu;
/** What may follow a name: the end, a default, a change of case, or an operator with its argument. */
const operator = /\}|:[=?+-]|=|(?:,,?|\^\^?)\}|:(?=[^}])|(?:##?|%%?)(?=[^}])|\/[/#%]?[^/}]+\//y;

/** The variables in a text that Flux would blank or refuse. */
export function slipsIn(text: string, isDefined: (name: string) => boolean): SubstitutionSlip[] {
  const slips: SubstitutionSlip[] = [];
  const lastBrace = text.lastIndexOf('}');
  // Inside the default of a variable that is set, nothing is used.
  let unusedUntil = 0;
  for (const { 0: written, 1: length, 2: name, index } of text.matchAll(opening)) {
    if (name === undefined) continue;
    operator.lastIndex = index + written.length;
    const next = index < lastBrace ? operator.exec(text)?.[0] : undefined;
    if (!name || !next || (length && next !== '}')) slips.push({ outcome: 'refused', opening: written, name });
    else if (/^(?::[=?+-]|=)$/.test(next)) {
      if (index >= unusedUntil && isDefined(name)) unusedUntil = text.indexOf('}', index);
    } else if (index >= unusedUntil && !isDefined(name)) slips.push({ outcome: 'blank', opening: written, name });
  }
  return slips;
}
