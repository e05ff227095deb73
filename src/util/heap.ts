const manyFiles = 5000;

/**
 * What a run allocates either dies at once or lasts to the end. On a large tree V8 takes the second kind as a reason to
 * grow its young generation to 128 MB, which buys nothing. A small run is spared, since a changed flag makes V8 drop its
 * cached code. So is a program that uses the library.
 */
export function keepHeapSmall(fileCount: number): void {
  if (fileCount > manyFiles) process.getBuiltinModule('node:v8').setFlagsFromString('--semi-space-growth-factor=1');
}
