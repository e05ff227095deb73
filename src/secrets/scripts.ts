import { callsIn, type ShellCall } from '../deploy/scripts';
import type { Site } from '../manifests/document';
import type { Sources } from '../manifests/sources';
import { Unknown } from '../manifests/value';
import { cached } from '../util/collections';

/** A Secret that a script, a Job or a page of instructions makes with `kubectl create secret`. */
interface ScriptedSecret {
  readonly site: Site;
  readonly name: string | Unknown;
  /** Undefined when the command does not spell it out. */
  readonly namespace: string | undefined;
}

const holdsCommands = /\.(?:sh|bash|ps1|mk|just|md|ya?ml)$|(?:^|\/)(?:Makefile|\.?[Jj]ustfile)$/;
const types = new Set(['generic', 'tls', 'docker-registry']);
const takesValue = /^-(?!-(?:dry-run|save-config|append-hash)$)/;
const plainName = /^[a-z\d.-]+$/;

function secretOf(call: ShellCall): ScriptedSecret[] {
  // Markdown closes inline code with a backtick.
  const words = call.words.map(({ text = '' }) => text.replace(/`.*/, ''));
  const positional = words.filter((word, index) => !word.startsWith('-') && !takesValue.test(words[index - 1] ?? ''));
  const [verb, noun, type = '', name] = positional.slice(positional.indexOf('create'));
  const [program] = call.words;
  if (!program || verb !== 'create' || noun !== 'secret' || !types.has(type) || !name) return [];
  const namespace = call.values('-n', '--namespace')[0]?.text ?? '';
  return [
    {
      site: program.site,
      name: plainName.test(name) ? name : new Unknown('variable', name),
      namespace: plainName.test(namespace) ? namespace : undefined,
    },
  ];
}

const found = new WeakMap<Sources, readonly ScriptedSecret[]>();

export const scriptedSecrets = (sources: Sources): readonly ScriptedSecret[] =>
  cached(found, sources, () =>
    sources
      .filesAt(holdsCommands)
      .filter(({ text }) => text.includes('create secret'))
      .flatMap(callsIn)
      .flatMap(secretOf),
  );
