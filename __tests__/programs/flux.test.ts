import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { loadAll } from 'js-yaml';
import { expect, test } from 'vitest';
import { slipsIn } from '../../src/rules/delivery/flux/envsubst';
import { decryption, encryptedSecret, underFlux, underKsops } from '../support/delivery';
import { externalSecret } from '../support/manifests';
import { checkFiles, directoryWith, findingsFor } from '../support/repository';

// Neither command needs a cluster, and with this environment neither can find one.
const flux = (args, { env, ...options }) =>
  spawnSync('flux', args, {
    encoding: 'utf8',
    env: { PATH: process.env.PATH, KUBECONFIG: '/dev/null', ...env },
    ...options,
  });

/** A variable is blanked if it shows in the output when it is set, and nothing stands in for it when it is not. */
function outcomeOf(input) {
  const run = (env) => flux(['envsubst'], { input, env: { SET: 'north', ...env } });
  const { status, stdout, error } = run({});
  if (error) throw error;
  if (status !== 0) return 'refused';
  const shows = /z/i.test(run({ UNSET: 'zzz', 1: 'zzz', é: 'zzz' }).stdout);
  return shows && !/fallback|north/.test(stdout) ? 'blank' : 'none';
}

test('we find what flux envsubst refuses or blanks, and nothing else', () => {
  const expression = fc
    .tuple(
      fc.constantFrom('${', '${', '${', '$${', '$$${', '$', '\\${'),
      fc.constantFrom('SET', 'UNSET', 'UNSET', '1', '', ' SET', 'é'),
      fc.constantFrom(
        '}',
        '}',
        '}',
        ':=fallback}',
        ':-a fallback}',
        '=fallback}',
        '-a}',
        '.a}',
        '[0]}',
        '^^}',
        ',}',
        '%a}',
        '/a/b}',
        '/a}',
        ':1:2}',
        ':}',
        '',
      ),
    )
    .map((parts) => parts.join(''));
  const nested = ['${SET:-${UNSET}}', '${UNSET:-${SET}}', '${#SET}', '${{ a }}'];
  const texts = new Set([...fc.sample(expression, { seed: 16, numRuns: 60 }), ...nested]);
  const ours = (text) => slipsIn(text, (name) => name === 'SET')[0]?.outcome ?? 'none';
  expect([...texts].map((text) => `${text} ${ours(text)}`)).toEqual(
    [...texts].map((text) => `${text} ${outcomeOf(text)}`),
  );
}, 120_000);

function built(files) {
  const args = [
    'build',
    'kustomization',
    'shop',
    '--path',
    'shop',
    '--kustomization-file',
    'clusters/shop.yaml',
    '--dry-run',
  ];
  const { status, stdout, error } = flux(args, { cwd: directoryWith(files) });
  if (error) throw error;
  return status === 0 ? loadAll(stdout)[0] : undefined;
}

const postBuild = { substitute: { SET: 'north' } };
const off = { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' };

test.each([
  ['${SET}', postBuild, {}],
  ['${UNSET}', postBuild, {}],
  ['${1}', postBuild, {}],
  ['$${1}', postBuild, {}],
  ['${a.b}', postBuild, {}],
  ['${1}', {}, {}],
  ['${1}', undefined, {}],
  ['${1}', postBuild, { labels: off }],
  ['${a.b}', postBuild, { annotations: off }],
])('%s under %j with %j is reported exactly when flux build loses it', async (text, postBuild, metadata) => {
  const target = { template: { data: { config: `<${text}>` } } };
  const files = { ...underFlux({ postBuild }), 'shop/db.yaml': externalSecret({ metadata, spec: { target } }) };
  const result = built(files)?.spec.target.template.data.config;
  const effects = findingsFor(await checkFiles(files), 'flux-substitution').map(({ effect }) => effect);
  expect(effects).toEqual(result === undefined ? ['fails'] : result === '<>' ? ['wrong'] : []);
});

test('flux build runs no KSOPS generator', async () => {
  const files = { ...underFlux({ decryption }), ...underKsops, 'shop/db.yaml': encryptedSecret() };
  expect(built(files)).toBeUndefined();
  expect(findingsFor(await checkFiles(files), 'sops-not-decrypted')).toHaveLength(1);
});

test.each([
  [{}, {}],
  [{ targetNamespace: 'shop' }, {}],
  [{}, { namespace: 'shop' }],
])('a missing namespace under %j and %j is reported exactly when flux build gives none', async (spec, fields) => {
  const files = {
    ...underFlux(spec),
    'shop/kustomization.yaml': { resources: ['db.yaml'], ...fields },
    'shop/db.yaml': externalSecret({ metadata: { namespace: undefined } }),
  };
  const found = findingsFor(await checkFiles(files), 'flux-namespace-missing');
  expect(found.length > 0).toBe(built(files).metadata.namespace === undefined);
});
