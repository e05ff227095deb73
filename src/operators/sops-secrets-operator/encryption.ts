/** Where API versions from v1alpha2 list the Secrets. */
export const templates = ['spec', 'secretTemplates'] as const;
