/** Why a document has no value. The reason never quotes the text. */
export class Refusal extends Error {
  constructor(
    readonly offset: number,
    /** A clause: "a tab is used for indentation". */
    readonly reason: string,
    /** The limit is ours, so kubectl may well accept the document. */
    readonly isLimit = false,
  ) {
    super(reason);
  }
}
