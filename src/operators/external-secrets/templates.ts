import { cached } from '../../util/collections';
import type { Installation } from '../../releases/pin';
import { builtInFunctions, sprigFunctions } from '../../util/go/functions';
import { needsOf, type TemplateNeeds } from '../../util/go/template';
import type { FieldSite } from '../../manifests/document';
import { isOpen, type Mapping, mayGrow, type Path, type Value } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import { type Engine, inEveryRelease } from '../../rules/go-templates';
import { asList, asMapping, keepingLast, siteIn, specOf } from './spec';

const inBothEngines = [
  'pkcs12key',
  'pkcs12keyPass',
  'pkcs12cert',
  'pkcs12certPass',
  'jwkPublicKeyPem',
  'jwkPrivateKeyPem',
];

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

export const templateOf = (resource: Resource): Mapping => asMapping(asMapping(specOf(resource).target).template);

export function engineOf(resource: Resource): Engine | undefined {
  const template = templateOf(resource);
  const byDefault = resource.version === 'v1alpha1' ? 'v1' : 'v2';
  const version = template.engineVersion ?? (isOpen(template) ? undefined : byDefault);
  if (version === 'v2') return engineV2;
  return version === 'v1' ? engineV1 : undefined;
}

/** One text with actions in it. */
interface Text {
  /** The mapping that holds it under `key`, from the template. */
  readonly holder: Path;
  readonly key: string;
  readonly needs: TemplateNeeds;
}

export const siteOfText = (resource: Resource, { holder, key }: Text): FieldSite =>
  siteIn(resource, ['target', 'template', ...holder, key]);

export interface Templates {
  readonly texts: readonly Text[];
  /** False when some text is elsewhere, or only known at deploy time. */
  readonly complete: boolean;
  /** The names that `data` gives to what it fetches. Undefined when some are only known at deploy time. */
  readonly fetched?: ReadonlySet<string> | undefined;
}

const dataPath = ['data'];
const none: Templates = { texts: [], complete: false };

/** Most templates recur. Null for an operator that runs with other delimiters, whose templates cannot be read. */
const needsByText = new WeakMap<Installation, Map<string, TemplateNeeds> | null>();

const newCache = ({ pins }: Installation) =>
  pins.some(({ flags }) => flags?.some((flag) => /^--template-(left|right)-delimiter/.test(flag)))
    ? null
    : new Map<string, TemplateNeeds>();

export const templatesOf = keepingLast((resource): Templates => {
  const known = asMapping(specOf(resource).target).template && cached(needsByText, resource.installation, newCache);
  return known ? read(resource, known) : none;
});

function read(resource: Resource, known: Map<string, TemplateNeeds>): Templates {
  const template = templateOf(resource);
  const texts: Text[] = [];
  let complete = !isOpen(template);
  const add = (text: Value | undefined, holder: Path, key: string): void => {
    if (typeof text !== 'string') complete &&= text === null;
    else if (text.includes('{{')) texts.push({ holder, key, needs: cached(known, text, needsOf) });
  };
  const addAll = (entries: Value | undefined, holder: Path): void => {
    complete &&= !mayGrow(entries);
    const byKey = asMapping(entries);
    for (const key in byKey) add(byKey[key], holder, key);
  };

  addAll(template.data, dataPath);
  complete &&= !mayGrow(template.templateFrom) && !mayGrow(template.metadata);
  asList(template.templateFrom).forEach((source, index) => {
    const { literal, configMap, secret } = asMapping(source);
    complete &&= !configMap && !secret;
    add(literal, ['templateFrom', index], 'literal');
  });
  if (template.metadata && engineOf(resource) === engineV2 && resource.runs('>=0.7.0') !== 'never') {
    for (const field of ['labels', 'annotations']) addAll(asMapping(template.metadata)[field], ['metadata', field]);
  }
  return { texts, complete, fetched: fetchedKeys(specOf(resource)) };
}

function fetchedKeys(spec: Mapping): Set<string> | undefined {
  const keys = new Set<string>();
  for (const item of asList(spec.data)) {
    const { secretKey } = asMapping(item);
    if (typeof secretKey !== 'string') return undefined;
    keys.add(secretKey);
  }
  return mayGrow(spec.data) || isOpen(spec) ? undefined : keys;
}
