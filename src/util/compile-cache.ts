import module from 'node:module';

/** Node 22 and later can keep compiled code between runs, which is a sixth of a small one. Call it before loading. */
export const enableCompileCache = (): unknown =>
  (module as { enableCompileCache?: () => unknown }).enableCompileCache?.();
