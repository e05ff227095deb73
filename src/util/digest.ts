/** SHA-256 in hex. `node:crypto` takes a tenth of a small run to load, so it waits for the first call. */
export const digest = (text: string): string => process.getBuiltinModule('node:crypto').hash('sha256', text);
