/** Input past one of these is refused rather than read. docs/limits.md states them. */
export const limits = {
  fileBytes: 32 * 1024 * 1024,
  nesting: 100,
  aliasNodes: 100_000,
  overlayDepth: 64,
} as const;
