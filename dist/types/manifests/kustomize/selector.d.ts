import { type Mapping, type Value } from '../value.js';
import { type Item } from './item.js';
/** `other-version` means that only the API version stands between the selector and the item. */
type SelectorMatch = 'yes' | 'no' | 'other-version';
export type Selector = (item: Item) => SelectorMatch;
/** It holds a variable or a pattern that is not evaluated, so what it selects cannot be told. */
export declare const isOpaque: ({ group, version, kind, name, namespace }: Mapping) => boolean;
/** A patch's `target` or a replacement's `select`. Each field is a regular expression, and an absent one takes all. */
export declare function byTarget(written: Value | undefined): Selector;
/** A patch without a target names its object itself, by any name that the object has had. */
export declare function byIdentity(patch: Mapping): Selector;
export {};
