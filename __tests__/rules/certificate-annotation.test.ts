import { expect, test } from 'vitest';
import { manifest } from '../support/manifests';
import { certificate, findingsOfRule, sealedSecret } from '../support/secrets';

const findings = findingsOfRule('certificate-annotation');
const ingress = (name, host, annotations = { 'cert-manager.io/issuer': 'ca' }) => ({
  ...manifest('networking.k8s.io/v1', 'Ingress', { spec: { tls: [{ hosts: [host], secretName: 'db' }] } }),
  metadata: { ...certificate().metadata, name, annotations },
});
const web = ingress('web', 'shop.example');

test.each([
  ['a Certificate of another name', certificate({}, { name: 'wildcard' }), 'replaces the certificate'],
  ['another operator', sealedSecret(), 'replaces the certificate'],
  ['an Ingress with other hosts', ingress('api', 'api.example'), 'hosts of the other'],
])('reports a Secret that is also written for %s', async (_, rival, outcome) => {
  const [first] = await findings({ 'shop.yaml': [web, rival] });
  expect(first).toMatchObject({ severity: 'warning', message: expect.stringContaining(outcome) });
});

test.each([
  ["a Certificate with the Secret's name", certificate({}, { name: 'db' })],
  ['an Ingress with the same hosts', ingress('api', 'shop.example')],
  ['an Ingress that only reads it', ingress('api', 'api.example', {})],
])('accepts %s', async (_, other) => {
  expect(await findings({ 'shop.yaml': [web, other] })).toEqual([]);
});
