import { cached } from '../../collections';
import { builtInFunctions, sprigFunctions } from '../../go/functions';
import { needsOf, type TemplateNeeds } from '../../go/template';
import { isOpen, lacks, type Mapping, type Path, textAt, Unknown, type Value } from '../../manifests/value';
import type { Resource } from '../../resource';
import { type Engine, inEveryRelease } from '../../rules/go-templates';
import { list, mapping, specOf } from './spec';

const inBothEngines = [
  'pkcs12key',
  'pkcs12keyPass',
  'pkcs12cert',
  'pkcs12certPass',
  'jwkPublicKeyPem',
  'jwkPrivateKeyPem',
];

const onlyInV1 = new Map([
  ['base64encode', 'Write `b64enc`.'],
  ['base64decode', 'Write `b64dec`.'],
  ['fromJSON', 'Write `fromJson`.'],
  ['toJSON', 'Write `toJson`.'],
  ['toBytes', 'Drop it: values are strings in engine v2.'],
  ['pemPrivateKey', 'Drop it after `pkcs12key`, which gives PEM in engine v2.'],
  ['pemCertificate', 'Drop it after `pkcs12cert`, which gives PEM in engine v2.'],
]);

const engineV1: Engine = {
  title: 'template engine v1',
  functions: new Map(
    inEveryRelease([...builtInFunctions, ...inBothEngines, ...onlyInV1.keys(), 'toString', 'upper', 'lower']),
  ),
  substitutes: new Map(sprigFunctions.map((name) => [name, 'Set `engineVersion: v2`, and write the template for it.'])),
};

const engineV2: Engine = {
  title: 'template engine v2',
  functions: new Map<string, string | null>([
    ...inEveryRelease([...builtInFunctions, ...sprigFunctions, ...inBothEngines, 'filterPEM']),
    ...Object.entries({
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
      certSANs: '<2.2.0',
      getHostByName: '>=2.3.0',
      hexdec: '<2.7.0',
    }),
  ]),
  substitutes: onlyInV1,
};

export const templateOf = (resource: Resource): Mapping => mapping(mapping(specOf(resource).target).template);

export function engineOf(resource: Resource): Engine | undefined {
  const template = templateOf(resource);
  const byDefault = resource.version === 'v1alpha1' ? 'v1' : 'v2';
  const version = lacks(template, 'engineVersion') ? byDefault : template.engineVersion;
  return version === 'v2' ? engineV2 : version === 'v1' ? engineV1 : undefined;
}

export interface Templates {
  /** The texts with actions in them. Paths are from the spec. */
  readonly texts: readonly { readonly path: Path; readonly needs: TemplateNeeds }[];
  /** False when some text is elsewhere, or only known at deploy time. */
  readonly complete: boolean;
}

const none: Templates = { texts: [], complete: false };
const alreadyRead = new WeakMap<Resource, Templates>();

export const templatesOf = (resource: Resource): Templates =>
  mapping(specOf(resource).target).template ? cached(alreadyRead, resource, read) : none;

function read(resource: Resource): Templates {
  if (resource.installation.pins.some(({ flags }) => flags?.some(setsDelimiter))) return none;
  const template = templateOf(resource);
  const texts: Templates['texts'][number][] = [];
  let complete = !isOpen(template);
  const add = (text: Value | undefined, ...path: Path): void => {
    if (typeof text !== 'string') complete &&= text === null;
    else if (text.includes('{{')) texts.push({ path: ['target', 'template', ...path], needs: needsOf(text) });
  };
  const addAll = (entries: Value | undefined, ...path: Path): void => {
    complete &&= !mayGrow(entries);
    for (const key in mapping(entries)) add(mapping(entries)[key], ...path, key);
  };

  addAll(template.data, 'data');
  complete &&= !mayGrow(template.templateFrom) && !mayGrow(template.metadata);
  list(template.templateFrom).forEach((source, index) => {
    const { literal, configMap, secret } = mapping(source);
    complete &&= !configMap && !secret;
    add(literal, 'templateFrom', index, 'literal');
  });
  if (template.metadata && engineOf(resource) === engineV2 && resource.runs('>=0.7.0') !== 'never') {
    for (const field of ['labels', 'annotations']) addAll(mapping(template.metadata)[field], 'metadata', field);
  }
  return { texts, complete };
}

const setsDelimiter = (flag: string): boolean => /^--template-(left|right)-delimiter/.test(flag);

const mayGrow = (value: Value | undefined): boolean => value instanceof Unknown || isOpen(value);

/** The names that `data` gives to what it fetches. Undefined when some are only known at deploy time. */
export function namedKeys(spec: Mapping): Set<string> | undefined {
  const keys = new Set<string>();
  for (const item of list(spec.data)) {
    const key = textAt(item, 'secretKey');
    if (key === undefined) return undefined;
    keys.add(key);
  }
  return mayGrow(spec.data) || isOpen(spec) ? undefined : keys;
}
