const retired =
  /(?:^|\/)(?:\.[^/]+|_?(?:archived?|archives|attic|deprecated|disabled|graveyard|old|retired|unused)|node_modules)\//i;

const illustrative =
  /^(?:test|(?:.*?\/)??(?:docs?|examples?|samples?|tests|__tests__|testdata|test-data|(?:__)?fixtures?(?:__)?|e2e))(?=\/)/i;

/** Whether a file is in a hidden or archived folder, from which nothing is installed. */
export const isRetired = (path: string): boolean => retired.test(path);

/** The folder of docs, examples or tests that holds a file. What is in there speaks only for that folder. */
export const sideFolderOf = (path: string): string | undefined => illustrative.exec(path)?.[0];
