import { isList, isMapping, lacks, mappingAt, mayGrow, textAt, type Value, valueAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import type { Origin } from '../../../secrets/keys';
import type { Writer } from '../../../secrets/writer';
import { unique } from '../../../util/collections';

/** What `Generate` returns, in generators/v1/ at v2.9.0. The keys of the others depend on a server or on the spec. */
const keysByKind = new Map([
  ['ACRAccessToken', ['username', 'password']],
  ['CloudsmithAccessToken', ['auth', 'expiry']],
  ['GCRAccessToken', ['username', 'password', 'expiry']],
  ['GithubAccessToken', ['token']],
  ['GitlabDeployToken', ['username', 'token']],
  ['Grafana', ['login', 'token']],
  ['MFA', ['token', 'timeLeft']],
  ['QuayAccessToken', ['registry', 'auth', 'expiry']],
  ['SSHKey', ['privateKey', 'publicKey']],
  ['STSSessionToken', ['access_key_id', 'expiration', 'secret_access_key', 'session_token']],
  ['UUID', ['uuid']],
]);

/** The keys that a generator gives. Undefined when they cannot be told. */
export function generatedKeys(writer: Writer, origin: Origin): readonly string[] | undefined {
  const kind = origin.through?.kind ?? '';
  // `secretKeys` came in 1.1.1.
  if (kind === 'Password' && writer.resource.runs('>=1.1.1') === 'never') return ['password'];
  const fixed = keysByKind.get(kind);
  if (fixed) return fixed;
  const answers = writer.objectsBehind(origin).map((generator) => (generator.partial ? undefined : keysOf(generator)));
  return unique(answers.map((names) => names?.join())).length === 1 ? answers[0] : undefined;
}

/** The kind and spec of a generator, or of the one that a ClusterGenerator wraps. */
export function generatorIn({ kind, value }: Resource): { kind: string | undefined; spec: Value | undefined } {
  if (kind !== 'ClusterGenerator') return { kind, spec: value.spec };
  const specs = Object.values(mappingAt(value, 'spec', 'generator'));
  return {
    kind: textAt(value, 'spec', 'kind'),
    spec: specs.length === 1 ? specs[0] : valueAt(value, 'spec', 'generator'),
  };
}

function keysOf(generator: Resource): readonly string[] | undefined {
  const { kind = '', spec } = generatorIn(generator);
  if (kind === 'Password') {
    const names = valueAt(spec, 'secretKeys');
    if (lacks(spec, 'secretKeys')) return ['password'];
    return isList(names) && !mayGrow(names) && names.every((name) => typeof name === 'string') ? names : undefined;
  }
  if (kind === 'Fake') {
    const data = valueAt(spec, 'data');
    return isMapping(data) && !mayGrow(data) ? Object.keys(data) : undefined;
  }
  if (kind === 'ECRAuthorizationToken') {
    const scope = lacks(spec, 'scope') ? 'private' : textAt(spec, 'scope');
    return scope
      ? ['username', 'password', 'expires_at', ...(scope === 'public' ? [] : ['proxy_endpoint'])]
      : undefined;
  }
  return keysByKind.get(kind);
}
