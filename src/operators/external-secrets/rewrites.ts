import { listAt, mayGrow, textAt, type Value } from '../../manifests/value';
import { holes, isSpeltOut } from '../../util/go/holes';
import { expanded, replaceAllGo } from '../../util/go/regexp';
import { needsOf } from '../../util/go/template';
import { engineV2 } from './engines';

/** Matches every key, as a whole. */
const matchesWhole = /^\^?(?:\.[*+]|\((?:\?P?<\w+>)?\.[*+]\))\$?$/;

/**
 * A key after the steps of a `rewrite` (`RewriteMap` in runtime/esutils/utils.go), with holes where it cannot be told.
 * Without `key`, it is what all keys look like.
 */
export const keyAfter = (rewrite: Value | undefined, key: string = holes.text): string =>
  mayGrow(rewrite)
    ? holes.text
    : listAt(rewrite).reduce<string>((each, step) => afterStep(each, step) ?? holes.text, key);

/** Far above what a Secret takes, and it ends a chain of steps that each double the key. */
const longestKey = 1000;

function afterStep(key: string, step: Value): string | undefined {
  if (key.length > longestKey) return undefined;
  const [source, target] = [textAt(step, 'regexp', 'source'), textAt(step, 'regexp', 'target')];
  if (source === undefined || target === undefined) {
    const template = textAt(step, 'transform', 'template');
    return template && needsOf(template, engineV2, new Map([['value', key]])).output;
  }
  if (target.length > longestKey) return undefined;
  if (matchesWhole.test(source)) return expanded(source, target, () => key);
  if (source === '^') return expanded(source, target, () => '') + key;
  if (source === '$') return key + expanded(source, target, () => '');
  return isSpeltOut(key) ? replaceAllGo(source, target, key) : undefined;
}
