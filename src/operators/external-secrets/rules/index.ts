import type { Rule } from '../../../rules/rule';
import { esoChangeIgnored } from './eso-change-ignored';
import { esoDeletionPolicy } from './eso-deletion-policy';
import { esoGeneratorReference } from './eso-generator-reference';
import { esoGeneratorRerun } from './eso-generator-rerun';
import { esoGeneratorSpec } from './eso-generator-spec';
import { esoNamespaceSelection } from './eso-namespace-selection';
import { esoRefreshInterval } from './eso-refresh-interval';
import { esoRemoteReference } from './eso-remote-reference';
import { esoRewrite } from './eso-rewrite';
import { esoStickyEngine } from './eso-sticky-engine';
import { esoStoreReference } from './eso-store-reference';
import { esoStoreWebhook } from './eso-store-webhook';
import { esoTargetUnwritten } from './eso-target-unwritten';
import { esoTemplateDropsKeys } from './eso-template-drops-keys';
import { esoTemplateKey } from './eso-template-key';
import { esoTemplateOutput } from './eso-template-output';
import { esoTemplateSyntax } from './eso-template-syntax';
import { esoWebhook } from './eso-webhook';

export const rules: readonly Rule[] = [
  esoChangeIgnored,
  esoDeletionPolicy,
  esoGeneratorReference,
  esoGeneratorRerun,
  esoGeneratorSpec,
  esoNamespaceSelection,
  esoRefreshInterval,
  esoRemoteReference,
  esoRewrite,
  esoStickyEngine,
  esoStoreReference,
  esoStoreWebhook,
  esoTargetUnwritten,
  esoTemplateDropsKeys,
  esoTemplateKey,
  esoTemplateOutput,
  esoTemplateSyntax,
  esoWebhook,
];
