export const project = {
  name: 'secrets-preflight',
  version: '0.1.0',
  url: 'https://github.com/secrets-preflight/secrets-preflight',
} as const;

export const rulePageUrl = (ruleId: string): string => `${project.url}/blob/main/docs/rules/${ruleId}.md`;
