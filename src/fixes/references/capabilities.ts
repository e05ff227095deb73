import type { Document } from '../../manifests/document';
import type { Edit } from '../edit';
import type { Route } from '../route';

const capability = /\.APIVersions\.Has\s+["`]([\w.-]+\/\w+)/g;

const testsIn = ({ form, file }: Document) => (form === 'helm' ? [...file.text.matchAll(capability)] : []);

/** A template that asks the cluster for the new version already writes the old one only where it has to. */
export const choosesItsVersion = (document: Document, { from, apiVersion }: Route): boolean =>
  from !== apiVersion &&
  testsIn(document).length > 0 &&
  new RegExp(`${apiVersion.replaceAll('.', '\\.')}\\b`).test(document.file.text);

/** A template that tests for the old version would render nothing once that is no longer served. */
export const followCapabilities = (document: Document, { from, apiVersion }: Route): Edit[] =>
  testsIn(document).flatMap(({ 0: test, 1: tested, index }) => {
    const site = { file: document.file, offset: index + test.length - from.length };
    return tested === from && from !== apiVersion ? ({ op: 'retype', site, from, to: apiVersion } as const) : [];
  });
