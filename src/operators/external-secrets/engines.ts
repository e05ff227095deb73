import { builtInFunctions, signaturesOf, sprigFunctions } from '../../util/go/functions';
import { withSprig } from '../../util/go/template';
import type { Engine } from '../../rules/go-templates';

export const renamedInV2: ReadonlyMap<string, string> = new Map([
  ['base64encode', 'b64enc'],
  ['base64decode', 'b64dec'],
  ['fromJSON', 'fromJson'],
  ['toJSON', 'toJson'],
]);

const onlyInV1 = new Map<string, string>([
  ...Array.from(renamedInV2, ([name, now]) => [name, `Write \`${now}\`.`] as const),
  ['toBytes', 'Drop it: values are strings in engine v2.'],
  ['pemPrivateKey', 'Drop it after `pkcs12key`, which gives PEM in engine v2.'],
  ['pemCertificate', 'Drop it after `pkcs12cert`, which gives PEM in engine v2.'],
]);

/** pkg/template/v1/template.go at v0.15.1. */
export const engineV1: Engine = {
  title: 'template engine v1',
  values: 'bytes',
  signatures: new Map([
    ...builtInFunctions,
    ...signaturesOf({
      'bytes -> bytes': 'base64decode base64encode pkcs12cert pkcs12key',
      'bytes -> string': 'jwkPrivateKeyPem jwkPublicKeyPem pemCertificate pemPrivateKey toString',
      'bytes -> any': 'fromJSON',
      'string bytes -> bytes': 'pkcs12certPass pkcs12keyPass',
      'string -> bytes': 'toBytes',
      'string -> string': 'lower upper',
      'any -> string': 'toJSON',
    }),
  ]),
  substitutes: new Map(
    [...sprigFunctions.keys()].map((name) => [name, 'Set `engineVersion: v2`, and write the template for it.']),
  ),
};

/** runtime/template/v2/ at v2.9.0, and the Sprig that go.mod names at each earlier tag. */
export const engineV2: Engine = {
  title: 'template engine v2',
  values: 'string',
  signatures: new Map([
    ...withSprig.signatures,
    ...signaturesOf({
      'string -> string':
        'getHostByName hexdec jwkPrivateKeyPem jwkPublicKeyPem pemTruststoreToPKCS12 pkcs12cert pkcs12key',
      'string -> strings': 'certSANs',
      'string -> dict': 'fromYaml',
      'string string -> string': `filterCertChain filterPEM fullPemToPkcs12 pemToPkcs12 pemTruststoreToPKCS12Pass
        pkcs12certPass pkcs12keyPass`,
      'string string string -> string': 'fullPemToPkcs12Pass pemToPkcs12Pass',
      'string string string string -> string': 'rsaDecrypt',
      'string string any... -> string': 'htpasswd',
      'any -> string': 'toYaml',
      'any... -> any': 'getSecretKey',
    }),
  ]),
  lacking: new Map(
    Object.entries({
      toYaml: '<0.5.7',
      fromYaml: '<0.5.7',
      pemToPkcs12: '<0.9.14',
      pemToPkcs12Pass: '<0.9.14',
      fullPemToPkcs12: '<0.9.19',
      fullPemToPkcs12Pass: '<0.9.19',
      filterCertChain: '<0.12.0',
      pemTruststoreToPKCS12: '<0.20.0',
      pemTruststoreToPKCS12Pass: '<0.20.0',
      rsaDecrypt: '<0.20.2',
      getSecretKey: '<0.20.2 || >1.1.1',
      // Until then the operator was built with its own fork of an older Sprig.
      sha512sum: '<1.1.1',
      certSANs: '<2.2.0',
      getHostByName: '>=2.3.0',
      hexdec: '<2.7.0',
    }),
  ),
  counts: new Map([
    [
      'htpasswd',
      [
        [2, '<2.0.1'],
        [3, '>=2.0.1'],
      ],
    ],
  ]),
  substitutes: onlyInV1,
};
