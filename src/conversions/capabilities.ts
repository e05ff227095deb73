import { unique } from '../util/collections';
import type { Document } from '../manifests/document';
import type { Manifest } from '../manifests/manifest';
import type { Edit } from '../manifests/edit';
import type { Route } from './route';

const capability = /\.APIVersions\.Has\s+["`]([\w.-]+\/\w+)/g;

/** The API versions that a template chooses between for a resource. One with a choice is never converted. */
export const offeredVersions = ({ document, group }: Manifest): string[] =>
  document.versionChosenBy
    ? unique(document.file.text.match(/(?<![\w.-])[\w.-]+\/v\d\w*/g) ?? []).filter((each) =>
        each.startsWith(`${group}/`),
      )
    : [];

/** A template that tests for the old version would render nothing once that is no longer served. */
export const followCapabilities = ({ form, file }: Document, { from, apiVersion }: Route): Edit[] =>
  (form === 'helm' ? [...file.text.matchAll(capability)] : []).flatMap(({ 0: test, 1: tested, index }) => {
    const site = { file, offset: index + test.length - from.length };
    return tested === from && from !== apiVersion ? ({ op: 'retype', site, from, to: apiVersion } as const) : [];
  });
