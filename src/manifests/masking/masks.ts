import { Unknown } from '../value';

/** A piece of template syntax that stands inside a key or a scalar. */
interface Hole {
  readonly written: string;
  /** What it prints, when that is always the same text. */
  readonly literal?: string;
}

// A mask is a noncharacter, the hole's number in two private-use characters, and filler. To YAML all are letters.
const opener = '\uFDD0';
/** Takes up room in a scalar and adds nothing to its value. */
export const filler = '\uFDD1';
const [firstDigit, radix] = [0xe000, 0x1000];
const anyMask = /\uFDD0([\uE000-\uEFFF]{2})\uFDD1*|\uFDD1+/g;

export const isMasked = (text: string): boolean => text.includes(opener) || text.includes(filler);

/** Hides template syntax from the YAML parser without moving anything, and tells afterwards what was hidden. */
export class Masks {
  readonly #holes: Hole[] = [];

  constructor(readonly source: Unknown['source']) {}

  /** Text as long as the hole, which must have three characters or more. */
  cover(hole: Hole): string {
    const number = this.#holes.push(hole) - 1;
    const digits = String.fromCharCode(firstDigit + Math.floor(number / radix), firstDigit + (number % radix));
    return `${opener}${digits}`.padEnd(hole.written.length, filler);
  }

  /** A parsed scalar as it is written in the file. */
  written(text: string): string {
    return text.replace(anyMask, (_, digits?: string) => this.#hole(digits)?.written ?? '');
  }

  /** What a parsed scalar stands for. */
  reveal(text: string): string | Unknown {
    let isKnown = true;
    const literal = text.replace(anyMask, (_, digits?: string) => {
      const hole = this.#hole(digits);
      if (hole && hole.literal === undefined) isKnown = false;
      return hole?.literal ?? '';
    });
    return isKnown ? literal : new Unknown(this.source, this.written(text));
  }

  #hole(digits: string | undefined): Hole | undefined {
    return digits === undefined
      ? undefined
      : this.#holes[(digits.charCodeAt(0) - firstDigit) * radix + digits.charCodeAt(1) - firstDigit];
  }
}

/** Empty lines as long as `text`. Spaces would count as content under a `|`. */
export const blank = (text: string): string => text.replace(/[^\n]/g, (char) => (char === '\r' ? char : '\n'));
