import type { Rule } from '../../../rules/rule';
import { esoChangeIgnored } from './eso-change-ignored';
import { esoDeletionPolicy } from './eso-deletion-policy';
import { esoGeneratorReference } from './eso-generator-reference';
import { esoGeneratorRerun } from './eso-generator-rerun';
import { esoRefreshInterval } from './eso-refresh-interval';
import { esoStickyEngine } from './eso-sticky-engine';
import { esoStoreReference } from './eso-store-reference';
import { esoStoreWebhook } from './eso-store-webhook';
import { esoTemplateDropsKeys } from './eso-template-drops-keys';
import { esoTemplateKey } from './eso-template-key';
import { esoTemplateSyntax } from './eso-template-syntax';
import { esoWebhook } from './eso-webhook';

export const rules: readonly Rule[] = [
  esoChangeIgnored,
  esoDeletionPolicy,
  esoGeneratorReference,
  esoGeneratorRerun,
  esoRefreshInterval,
  esoStickyEngine,
  esoStoreReference,
  esoStoreWebhook,
  esoTemplateDropsKeys,
  esoTemplateKey,
  esoTemplateSyntax,
  esoWebhook,
];
