/** Input past one of these is refused rather than read. docs/limits.md states them. */
export const limits = {
  fileBytes: 32 * 1024 * 1024,
  fileDocuments: 30_000,
  nesting: 100,
  /** Fields and list items in one document, as its punctuation counts them. */
  documentEntries: 600_000,
  /** More than the API server takes in a whole request. Regular expressions run out of stack not far above it. */
  valueCharacters: 4_000_000,
  aliasNodes: 100_000,
  /** Text that is parsed again for each under-indented line inside quotes or brackets. */
  rereadCharacters: 8_000_000,
  objectViolations: 500,
  celSteps: 1_000_000,
  overlayDepth: 64,
  overlayObjects: 50_000,
  /** From one generator of an ApplicationSet. */
  generatedApplications: 2000,
  downloadSeconds: 10,
  /** One run of `helm template`, and all runs for one revision. */
  renderChartSeconds: 20,
  renderAllSeconds: 120,
  /** One `helm pull`, and all pulls and runs for one revision with `--pull-charts`. */
  pullChartSeconds: 60,
  pullAllSeconds: 300,
  /** Secrets that are asked for at once, one silent request, and all requests for one revision. */
  storeRequests: 32,
  storeSilenceSeconds: 15,
  storeAllSeconds: 120,
  clusterConnectSeconds: 5,
  clusterSilenceSeconds: 15,
} as const;
