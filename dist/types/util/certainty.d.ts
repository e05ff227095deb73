/** How sure a fact is: it holds in every case that the repository allows, in some of them, or in none. */
export type Certainty = 'always' | 'sometimes' | 'never';
/** How sure it is that two facts hold together. */
export declare const both: (a: Certainty, b: Certainty) => Certainty;
