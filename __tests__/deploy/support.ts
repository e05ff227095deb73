import { changeBetween } from '../../src/secrets/change';
import { fileOf, offsetOf } from '../../src/manifests/document';
import { readSnapshot } from '../../src/secrets/snapshot';
import { openWorkspace } from '../../src/run/workspace';
import { manifest } from '../support/manifests';
import { directoryWith, repositoryWith } from '../support/repository';

export const eso = 'external-secrets';

export async function snapshotOf(files, options = {}, settings = {}) {
  const workspace = await openWorkspace({ cwd: directoryWith(files), ...options });
  return readSnapshot(workspace.tree, { ...workspace.settings, ...settings });
}

export const placeOf = (site) => `${fileOf(site).path}:${fileOf(site).positionOf(offsetOf(site)).line}`;

/** `1.0.0`, `1.0.0..1.2.0` for several, or `?`. */
const spanOf = (releases) => (releases.length > 1 ? `${releases[0]}..${releases.at(-1)}` : (releases[0] ?? '?'));

/** The distinct pins, as `operator release file`. */
export async function pinsIn(files, options = {}) {
  const { inForce: pins } = (await snapshotOf(files, options)).pinned;
  const described = pins.map(
    ({ operator, releases, site, way }) => `${operator.id} ${spanOf(releases)} ${site ? fileOf(site).path : way}`,
  );
  return [...new Set(described)].sort();
}

/** By resource name, the release in each place where it is deployed. */
export async function releasesIn(files, options = {}, settings = {}) {
  const found = {};
  for (const { name, installation } of (await snapshotOf(files, options, settings)).resources) {
    found[name] = [...(found[name] ?? []), installation.known ? spanOf(installation.releases) : '?'].sort((a, b) =>
      a.localeCompare(b),
    );
  }
  return found;
}

export async function bumpsIn(before, changes, options = {}) {
  const { tree, settings, base } = await openWorkspace({
    cwd: repositoryWith(before, changes),
    base: 'HEAD',
    ...options,
  });
  const earlier = await readSnapshot(base.tree, base.settings);
  return changeBetween(earlier, await readSnapshot(tree, settings, earlier))
    .bumps.map(({ from, to }) => `${from} to ${to}`)
    .sort();
}

export const kustomization = (fields) => ({
  apiVersion: 'kustomize.config.k8s.io/v1beta1',
  kind: 'Kustomization',
  ...fields,
});

export const fluxKustomization = (name, path, spec = {}) =>
  manifest('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', {
    name,
    namespace: 'flux-system',
    spec: { path, prune: true, sourceRef: { kind: 'GitRepository', name: 'flux-system' }, ...spec },
  });

export const repoURL = 'https://example.com/acme/gitops.git';

export const application = (name, source, spec = {}) =>
  manifest('argoproj.io/v1alpha1', 'Application', {
    name,
    namespace: 'argocd',
    spec: {
      source: source && { repoURL, ...source },
      destination: { server: 'https://kubernetes.default.svc' },
      ...spec,
    },
  });

export const applicationSet = (generators, name, source, spec = {}) =>
  manifest('argoproj.io/v1alpha1', 'ApplicationSet', {
    name: 'set',
    namespace: 'argocd',
    spec: { generators, template: { metadata: { name }, spec: application(name, source, spec).spec } },
  });

export const argoChart = (targetRevision, helm) => ({
  repoURL: 'https://charts.external-secrets.io',
  chart: eso,
  targetRevision,
  helm,
});

export const workload = (image, args, labels) =>
  manifest('apps/v1', 'Deployment', {
    name: 'operator',
    metadata: { labels },
    spec: { template: { spec: { containers: [{ name: 'main', image, args }] } } },
  });

export const esoImage = (tag) => `ghcr.io/external-secrets/external-secrets:${tag}`;

export const wrapper = (version, dependency = {}) => ({
  apiVersion: 'v2',
  name: eso,
  version: '0.3.0',
  dependencies: [{ name: eso, version, repository: 'https://charts.external-secrets.io', ...dependency }],
});

export const vendored = (version) => ({ apiVersion: 'v2', name: eso, appVersion: `v${version}`, version });

export const configMap = (name, data) => manifest('v1', 'ConfigMap', { name, data });
