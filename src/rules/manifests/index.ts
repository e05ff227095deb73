import type { Rule } from '../rule';
import { duplicateKey } from './duplicate-key';
import { invalidMetadata } from './invalid-metadata';
import { invalidObject } from './invalid-object';
import { invalidValue } from './invalid-value';
import { invalidYaml } from './invalid-yaml';
import { lostDocument } from './lost-document';
import { missingField } from './missing-field';
import { overLimit } from './over-limit';
import { placeholderLeft } from './placeholder-left';
import { unknownField } from './unknown-field';
import { unknownKind } from './unknown-kind';

export const manifestRules: readonly Rule[] = [
  invalidYaml,
  duplicateKey,
  lostDocument,
  overLimit,
  invalidObject,
  unknownKind,
  unknownField,
  missingField,
  invalidValue,
  invalidMetadata,
  placeholderLeft,
];
