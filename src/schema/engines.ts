import type { RE2JS } from 're2js';
import type { checkCel } from './cel';

/** Only CRDs from outside the catalog need these, so they are loaded only then. */
export const engines: { re2?: typeof RE2JS; checkCel?: typeof checkCel } = {};

/** Await this before validating against a CRD that is not from the catalog. */
export async function loadSchemaEngines(): Promise<void> {
  const [{ RE2JS }, { checkCel }] = await Promise.all([import('re2js'), import('./cel')]);
  Object.assign(engines, { re2: RE2JS, checkCel });
}
