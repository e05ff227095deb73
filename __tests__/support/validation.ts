import { checkFiles, findingsFor } from './repository';

export const secretText = (body = '', name = 'db') =>
  `apiVersion: v1\nkind: Secret\nmetadata:\n  name: ${name}\n${body}`;

export const onRelease = (release) => ({ operators: { 'external-secrets': release } });

/** One rule's findings on one file. */
export const findingsOn = (rule) => async (content, options) =>
  findingsFor(await checkFiles({ 'db.yaml': content }, options), rule);

export const errorsOn = async (content, options) =>
  (await checkFiles({ 'db.yaml': content }, options)).findings.filter(({ severity }) => severity === 'error');
