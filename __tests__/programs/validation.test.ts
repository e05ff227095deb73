import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { check } from '../../src/run/check';
import { startApiServer } from '../support/api-server';
import { bodiesFor, diceFrom, generatedCrds, generatedSecret } from '../support/generated-objects';
import { directoryWith } from '../support/repository';

const seed = Number(process.env.PREFLIGHT_SEED ?? 1);
const group = 'generated.example.com';
const batches = 4;

let server;
beforeAll(async () => {
  server = await startApiServer();
});
afterAll(() => server?.stop());

/** The names that kubectl applies. It goes on past the files that it refuses, and limits its rate, hence the batches. */
async function acceptedIn(directory) {
  const outputs = Array.from({ length: batches }, (_, batch) => {
    const args = [
      'apply',
      '--dry-run=server',
      '--validate=strict',
      '--output=name',
      '--filename',
      join(directory, `batch${batch}`),
    ];
    return new Promise((done) =>
      execFile('kubectl', args, { env: server.env, maxBuffer: 1 << 28 }, (_error, stdout) => done(stdout)),
    );
  });
  return new Set((await Promise.all(outputs)).join('').match(/case-\d+/g));
}

/** `manifests[n]` must have the name `case-n`. */
async function expectAgreement(manifests, otherFiles = {}) {
  const pathOf = (index) => `batch${index % batches}/${index}.yaml`;
  const cwd = directoryWith({
    ...otherFiles,
    ...Object.fromEntries(manifests.map((text, index) => [pathOf(index), text])),
  });
  const accepted = await acceptedIn(cwd);
  const report = await check({ cwd, rendered: true });
  const refusals = report.findings.filter(({ severity, effect }) => severity === 'error' && effect === 'refused');

  const disagreements = manifests.flatMap((manifest, index) => {
    const refusal = refusals.find(({ file }) => file === pathOf(index));
    return accepted.has(`case-${index}`) === !refusal ? [] : { manifest, ours: refusal?.message ?? 'accepted' };
  });
  expect(disagreements).toEqual([]);
  expect(report.notChecked).toEqual([]);
  expect(accepted.size / manifests.length).toBeGreaterThan(0.1);
  expect(accepted.size / manifests.length).toBeLessThan(0.8);
}

test('agrees with kubectl on generated Secrets', async () => {
  const dice = diceFrom(seed);
  await expectAgreement(Array.from({ length: 1000 }, (_, index) => generatedSecret(dice, `case-${index}`)));
});

test('agrees with the API server on objects of generated CRDs', async () => {
  const dice = diceFrom(seed);
  const crds = generatedCrds(dice, group);
  const created = server.kubectl(['create', '--filename=-'], crds.map((crd) => JSON.stringify(crd)).join('\n'));
  expect(created.status, created.stderr).toBe(0);
  expect(server.kubectl(['wait', '--for=condition=Established', 'crd', '--all']).status).toBe(0);

  const manifests = crds
    .flatMap((crd) =>
      bodiesFor(dice, crd).map((body) => ({ apiVersion: `${group}/v1`, kind: crd.spec.names.kind, ...body })),
    )
    .map((object, index) => JSON.stringify({ ...object, metadata: { name: `case-${index}` } }));
  const kinds = Object.fromEntries(crds.map((crd) => [crd.spec.names.kind, {}]));
  await expectAgreement(manifests, {
    'crds.yaml': crds,
    '.secrets-preflight.yml': { customOperators: [{ id: 'generated', group, kinds }] },
  });
});
