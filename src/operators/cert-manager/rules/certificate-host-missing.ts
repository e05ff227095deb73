import { lacks, listAt, mayGrow, type Path, textAt, type Value, valueAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import type { Rule } from '../../../rules/rule';
import { matchesOf } from '../../../secrets/parts';
import type { Reader } from '../../../secrets/readers';

export const certificateHostMissing: Rule = {
  id: 'certificate-host-missing',
  summary: 'An Ingress or Gateway serves a host with a Certificate that is not issued for it',
  severity: 'warning',
  effect: 'wrong',
  referrer({ from, readers }, report, { graph }) {
    for (const reader of readers) {
      const hosts = hostsServedBy(reader);
      if (!hosts.length) continue;
      const writers = graph.resolve(reader).writers.map(({ resource }) => resource);
      const [certificate] = writers;
      if (!certificate || !writers.every(({ kind }) => kind === 'Certificate')) continue;
      for (const { path, value: host } of hosts) {
        if (typeof host !== 'string' || !/^[\w*.-]+$/.test(host) || writers.some((each) => mayCover(each, host)))
          continue;
        report({
          subject: from,
          site: from.siteOf(path),
          key: host,
          message: `${from.title} serves ${host} with ${certificate.title}, whose \`dnsNames\` do not cover it. Clients get a certificate for another name.`,
          advice: 'Add the host to `dnsNames`, or name the Secret of another Certificate.',
          related: [{ site: certificate.siteOf(['spec', 'dnsNames'], 'key'), message: `These lack ${host}.` }],
        });
      }
    }
  },
};

function hostsServedBy({ from: { kind, value }, path, kind: named }: Reader): { path: Path; value: Value }[] {
  if (named !== 'Secret') return [];
  if (kind === 'Ingress' && path[1] === 'tls') return matchesOf(value, [...path.slice(0, 3), 'hosts', '*']);
  const listener = path.slice(0, 3);
  // With several certificates, any of them may be the one for the host.
  const isSole = kind === 'Gateway' && listAt(value, ...listener, 'tls', 'certificateRefs').length === 1;
  return isSole ? matchesOf(value, [...listener, 'hostname']) : [];
}

/** A wildcard stands for one label: https://www.rfc-editor.org/rfc/rfc9525#section-6.3 */
function mayCover({ value, partial }: Resource, host: string): boolean {
  if (partial || mayGrow(valueAt(value, 'spec', 'dnsNames')) || lacks(value, 'spec', 'dnsNames')) return true;
  const wanted = host.toLowerCase();
  return [...listAt(value, 'spec', 'dnsNames'), textAt(value, 'spec', 'commonName') ?? ''].some((name) => {
    if (typeof name !== 'string') return true;
    // A listener for `*.example.com` may serve only the hosts that the Certificate names.
    if (wanted.startsWith('*.') && name.toLowerCase().endsWith(wanted.slice(1))) return true;
    return [wanted, wanted.replace(/^[^.]*/, '*')].includes(name.toLowerCase());
  });
}
