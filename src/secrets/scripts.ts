import type { TextSite } from '../manifests/document';
import type { Sources } from '../manifests/sources';
import { Unknown } from '../manifests/value';
import { perFile } from '../tree/source-file';
import { cached } from '../util/collections';

/** A Secret that a script, a Job or a page of instructions makes with `kubectl create secret`. */
export interface ScriptedSecret {
  readonly site: TextSite;
  readonly name: string | Unknown;
  /** Undefined when the command does not spell it out. */
  readonly namespace: string | undefined;
}

const holdsCommands = /\.(?:sh|bash|ps1|mk|just|md|ya?ml)$|(?:^|\/)(?:Makefile|\.?[Jj]ustfile)$/;

// A command up to the end of its line, or of its last continued line.
const command = /\b(?:kubectl|oc)\b(?:\\\r?\n|[^\n#;&|]){0,2000}/g;
const types = new Set(['generic', 'tls', 'docker-registry']);
const takesNoValue = /^--(?:dry-run|save-config|append-hash)$/;

function secretIn(text: string, site: TextSite): ScriptedSecret[] {
  const words = text
    .replace(/\{\{.*?\}\}/g, (action) => action.replace(/\s/g, ''))
    .split(/(?:\s|\\\r?\n)+/)
    .map((word) => word.replace(/["'`]/g, ''));
  const isValue = (index: number) =>
    /^-[\w-]+$/.test(words[index - 1] ?? '') && !takesNoValue.test(words[index - 1] ?? '');
  const positional = words.filter((word, index) => !word.startsWith('-') && !isValue(index));
  const [verb, noun, type = '', name] = positional.slice(positional.indexOf('create'));
  if (verb !== 'create' || noun !== 'secret' || !types.has(type) || !name) return [];
  const namespace = /\s(?:-n|--namespace)[=\s]+([a-z\d-]+)(?:\s|$)/.exec(words.join(' '))?.[1];
  return [{ site, name: /^[a-z\d.-]+$/.test(name) ? name : new Unknown('variable', name), namespace }];
}

const secretsIn = perFile<readonly ScriptedSecret[]>((file) =>
  file.text.includes('create secret')
    ? Array.from(file.text.matchAll(command)).flatMap(({ 0: text, index }) => secretIn(text, { file, offset: index }))
    : [],
);

const found = new WeakMap<Sources, readonly ScriptedSecret[]>();

export const scriptedSecrets = (sources: Sources): readonly ScriptedSecret[] =>
  cached(found, sources, () => sources.filesAt(holdsCommands).flatMap(secretsIn));
