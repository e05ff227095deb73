/** The run cannot go on. The message is one line that says how to mend it; the shells print it and exit 2. */
export declare class UsageError extends Error {
}
export declare const messageOf: (error: unknown) => string;
export declare const codeOf: (error: unknown) => string | undefined;
