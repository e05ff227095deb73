/** Reports made by hand, for the formats. Each case passes only what matters to it. */
export const finding = (fields = {}) => ({
  rule: 'api-version-unserved',
  severity: 'error',
  effect: 'refused',
  status: 'new',
  file: 'apps/db.yaml',
  line: 1,
  column: 13,
  message: 'The API server will refuse `db`.',
  cause: 'This version is no longer served.',
  advice: 'Use `v1`.',
  command: null,
  resource: { kind: 'ExternalSecret', namespace: 'shop', name: 'db' },
  overlays: [],
  related: [],
  fix: null,
  fingerprint: `${fields.file}:${fields.line}`,
  url: 'https://example.com/rule',
  ...fields,
});

export const operator = (fields = {}) => ({
  id: 'external-secrets',
  title: 'External Secrets',
  release: '0.17.0',
  baseRelease: '0.16.2',
  range: null,
  source: { file: 'infra/eso.yaml', line: 9 },
  way: 'Flux HelmRelease',
  ...fields,
});

export const guide = (fields = {}) => ({
  operator: { id: 'external-secrets', title: 'External Secrets' },
  from: '0.9.13',
  to: '0.17.0',
  risk: 'breaking',
  verdict: 'Stop at 0.16.2 first.',
  path: ['0.9.13', '0.16.2', '0.17.0'],
  stages: [{ where: 'pull request', title: 'Move to 0.16.2', steps: [{ text: 'Pin it.', commands: ['git diff'] }] }],
  dangers: [],
  verify: [],
  rollBack: [],
  ...fields,
});

export function report({ findings = [], resources = 5, ...fields } = {}) {
  const fresh = findings.filter(({ status }) => status === 'new');
  const total = (level) => fresh.filter(({ severity }) => severity === level).length;
  return {
    version: 1,
    base: 'a'.repeat(40),
    operators: [],
    findings,
    plan: [],
    planNotes: [],
    guides: [],
    policyChanges: [],
    notChecked: [],
    summary: {
      resources,
      errors: total('error'),
      warnings: total('warning'),
      notices: total('notice'),
      existing: findings.length - fresh.length,
      suppressed: 0,
    },
    ...fields,
  };
}
