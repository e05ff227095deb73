import { setFlagsFromString } from 'node:v8';

/**
 * What a run allocates either dies at once or lasts to the end. V8 takes the second kind as a reason to grow its young
 * generation to 128 MB, which buys nothing here. For our own processes only: a library leaves its host's heap alone.
 */
export const keepYoungGenerationSmall = (): void => setFlagsFromString('--semi-space-growth-factor=1');
