import { cached } from '../../util/collections';
import type { Document } from '../document';
import { mapScalars } from '../rewrite';
import { isMapping, mappingAt, type Value } from '../value';

const words = /(?:y|n|yes|no|on|off)\b/iy;
const mayHoldWord = /[:,[-]\s+(?:y|n|yes|no|on|off)\s*(?:[#,\]}]|$)/im;
const values = new WeakMap<Document, Value>();

/** Kustomize reads `yes` and `off` as strings where kubectl reads booleans, and writes every annotation as a string. */
export const valueForKustomize = (document: Document): Value =>
  cached(values, document, () => {
    const { value, file, yaml } = document;
    const annotations = Object.values(mappingAt(value, 'metadata', 'annotations'));
    const hasWords = yaml !== undefined && mayHoldWord.test(yaml.text);
    if (!hasWords && annotations.every((each) => typeof each === 'string')) return value;
    return mapScalars(value, (scalar, path) => {
      if (typeof scalar === 'boolean' && hasWords) {
        words.lastIndex = document.offsetOf(path, 'value');
        const word = words.exec(file.text)?.[0];
        if (word) return word;
      }
      const isAnnotation = isMapping(value) && path.length === 3 && path[0] === 'metadata' && path[1] === 'annotations';
      return isAnnotation && (typeof scalar === 'number' || typeof scalar === 'boolean') ? String(scalar) : scalar;
    });
  });
