const retired = /(?:^|\/)[._]?(?:archived?|archives|deprecated|disabled|graveyard|node_modules|old|retired|unused)\//i;

// Further down, `test` is more likely a stage.
const aside =
  /^(?:test|(?:.*?\/)??(?:\.[^/.][^/]*|docs?|examples?|samples?|tests|__tests__|test-?data|(?:__)?fixtures?(?:__)?|e2e))(?=\/)/i;

/** Whether a file is in an archive folder, from which nothing is installed. */
export const isRetired = (path: string): boolean => retired.test(path);

/** The hidden folder, or that of docs, examples or tests, that holds a file. What is in there speaks only for it. */
export const sideFolderOf = (path: string): string | undefined => aside.exec(path)?.[0];
