import { expect, test } from 'vitest';
import { manifest } from '../support/manifests';
import { ingress } from '../support/readers';
import { certificate, findingsOfRule, severities } from '../support/secrets';

const found = findingsOfRule('certificate-host-missing');
const gateway = (hostname) =>
  manifest('gateway.networking.k8s.io/v1', 'Gateway', {
    spec: { listeners: [{ hostname, tls: { certificateRefs: [{ name: 'db' }] } }] },
  });

test.each([
  ['shop.example', 'pay.example', ['warning']],
  ['shop.example', 'SHOP.example', []],
  ['*.shop.example', 'eu.shop.example', []],
  ['*.shop.example', 'shop.example', ['warning']],
  ['*.example', 'eu.shop.example', ['warning']],
  ['shop.example', '*.example', []],
  ['${HOST}', 'pay.example', []],
])('a Certificate for %s that serves %s', async (name, host, expected) => {
  for (const reader of [ingress({ hosts: [host], secretName: 'db' }), gateway(host)])
    expect(severities(await found({ 'app.yaml': [certificate({ dnsNames: [name] }), reader] }))).toEqual(expected);
});
