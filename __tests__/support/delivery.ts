import { expect, test } from 'vitest';
import { manifest } from './manifests';
import { checkChange, checkFiles, findingsFor } from './repository';

/**
 * Tests one rule on whole repositories. A case is a title, the new findings as "severity file" (joined by commas, or
 * `none`), the files, and optionally the files `before` the change and words that a finding `says` or `hides`.
 */
export function deliveryCases(rule, cases) {
  test.each(cases.map(([title, expected, files, options = {}]) => [title, expected, files, options]))(
    '%s: %s',
    async (_, expected, files, { before, says, hides = 'ENC[' }) => {
      const report = await (before ? checkChange(before, files) : checkFiles(files));
      const found = findingsFor(report, rule).filter(({ status }) => status === 'new');
      const shown = found.map(({ severity, file }) => `${severity} ${file.split('/').at(-1)}`);
      expect(shown.join(', ') || 'none').toBe(expected);
      if (says) expect(JSON.stringify(found)).toContain(says);
      expect(JSON.stringify(report)).not.toContain(hides);
    },
  );
}

export const fluxKustomization = (spec = {}, name = 'shop') =>
  manifest('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', {
    name,
    namespace: 'flux-system',
    spec: {
      interval: '10m',
      prune: true,
      path: './shop',
      sourceRef: { kind: 'GitRepository', name: 'flux-system' },
      ...spec,
    },
  });

/** Flux applies the folder `shop`. */
export const underFlux = (spec) => ({ 'clusters/shop.yaml': fluxKustomization(spec) });

export const decryption = { provider: 'sops', secretRef: { name: 'sops-age' } };

/** Argo CD applies the folder `shop`. */
export const underArgo = ({ source, metadata, ...spec } = {}) => ({
  'argocd/shop.yaml': manifest('argoproj.io/v1alpha1', 'Application', {
    name: 'shop',
    namespace: 'argocd',
    metadata,
    spec: {
      source: { repoURL: 'https://git.example/platform.git', path: 'shop', ...source },
      destination: { server: 'https://kubernetes.default.svc', namespace: 'shop' },
      ...spec,
    },
  }),
});

export const ciphertext = (text, type = 'str') => `ENC[AES256_GCM,data:${btoa(text)},iv:aXY=,tag:dGFn,type:${type}]`;

/** A Secret in the form that sops leaves it in. */
export const encryptedSecret = ({ sops, ...fields } = {}) => ({
  ...manifest('v1', 'Secret', { stringData: { password: ciphertext('a') }, ...fields }),
  sops: {
    age: [{ recipient: 'age1cluster', enc: 'first key' }],
    encrypted_regex: '^(data|stringData)$',
    mac: ciphertext('mac'),
    ...sops,
  },
});

export const encryptedEnv = (name = 'password') =>
  `${name}=${ciphertext('a')}\nsops_age__list_0__map_recipient=age1cluster\nsops_mac=${ciphertext('mac')}\n`;

export const ksops = (...files) => ({
  apiVersion: 'viaduct.ai/v1',
  kind: 'ksops',
  metadata: { name: 'secrets' },
  files,
});

/** KSOPS reads `shop/db.yaml`. */
export const underKsops = {
  'shop/kustomization.yaml': { generators: ['secrets.yaml'] },
  'shop/secrets.yaml': ksops('db.yaml'),
};

/** A workload that reads the key `password` of the Secret `db`. */
export const readerOfDb = (kind, annotations, selector = {}) =>
  manifest(kind === 'Job' ? 'batch/v1' : 'apps/v1', kind, {
    name: 'web',
    metadata: { annotations },
    spec: {
      template: {
        spec: {
          containers: [
            {
              name: 'web',
              env: [{ name: 'A', valueFrom: { secretKeyRef: { name: 'db', key: 'password', ...selector } } }],
            },
          ],
        },
      },
    },
  });

/** The chart `shop`, with a Secret whose template is `preamble`, its head and `body`. */
export const chartWithSecret = (body, { preamble = '', values = {}, metadata = {} } = {}) => ({
  'shop/Chart.yaml': { apiVersion: 'v2', name: 'shop', version: '1.0.0', ...metadata },
  'shop/values.yaml': values,
  'shop/templates/db.yaml': `${preamble}\napiVersion: v1\nkind: Secret\nmetadata:\n  name: db\n${body}\n`,
});

export const lookedUp = '{{- $old := lookup "v1" "Secret" .Release.Namespace "db" }}';
