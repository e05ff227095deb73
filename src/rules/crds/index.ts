import type { Rule } from '../rule';
import { apiVersionDeprecated } from './api-version-deprecated';
import { apiVersionUnserved } from './api-version-unserved';
import { crdDefaultChanged } from './crd-default-changed';
import { crdDeleted } from './crd-deleted';
import { crdLegacyApi } from './crd-legacy-api';
import { crdSchemaNarrowed } from './crd-schema-narrowed';
import { crdScopeChanged } from './crd-scope-changed';
import { crdStorageChanged } from './crd-storage-changed';
import { crdVersionRemoved } from './crd-version-removed';

export const crdRules: readonly Rule[] = [
  apiVersionUnserved,
  apiVersionDeprecated,
  crdVersionRemoved,
  crdStorageChanged,
  crdScopeChanged,
  crdSchemaNarrowed,
  crdDefaultChanged,
  crdDeleted,
  crdLegacyApi,
];
