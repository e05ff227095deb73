import { deliveryCases } from '../support/delivery';
import { secret } from '../support/manifests';

const pem = (label) => `-----BEGIN ${label}-----\nMIIB\n-----END ${label}-----\n`;
const [certificate, key] = [pem('CERTIFICATE'), pem('EC PRIVATE KEY')];
const tls = (crt) => ({
  'db.yaml': secret({ type: 'kubernetes.io/tls', data: { 'tls.crt': btoa(crt), 'tls.key': btoa(key) } }),
});
const docker = (text, type = 'kubernetes.io/dockerconfigjson') => ({
  'db.yaml': secret({ type, stringData: { '.dockerconfigjson': text } }),
});

deliveryCases('value-format', [
  ['PEM', 'none', tls(certificate)],
  ['PEM with CRLF', 'none', tls(certificate.replaceAll('\n', '\r\n'))],
  ['DER', 'warning db.yaml', tls('0\x82\x01\xa7')],
  ['encoded twice', 'warning db.yaml', tls(btoa(certificate)), { says: 'once too often' }],
  ['on one line', 'warning db.yaml', tls(certificate.replaceAll('\n', ' '))],
  ['the key in its place', 'warning db.yaml', tls(key), { says: 'no certificate' }],
  ['left for cert-manager', 'none', tls('')],
  ['a short word', 'none', tls('a')],
  ['a placeholder', 'none', tls('replace-me')],
  ['a Docker config', 'none', docker('{"auths": {"a": {"auth": "b"}}}')],
  ['one without auths', 'warning db.yaml', docker('{"a": {"auth": "b"}}')],
  ['one that is not JSON', 'warning db.yaml', docker('auths: a', 'Opaque')],
]);
