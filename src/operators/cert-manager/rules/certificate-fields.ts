// The checks of single fields in internal/apis/certmanager/validation/certificate.go, at v1.21.1 and earlier tags.
import { isIP } from 'node:net';
import { isMapping, lacks, listAt, type Mapping, type Path, textAt, valueAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { isBlank, isFilled } from '../../../rules/fields';
import type { Problem } from '../../../rules/rule';
import { isCron } from '../../../util/go/cron';

export interface CertificateRejection extends Pick<Problem, 'releases' | 'severity'> {
  /** From `spec`. */
  readonly path: Path;
  /** Completes "... because". */
  readonly reason: string;
  readonly advice: string;
  /** The first release that checks it. */
  readonly from?: string;
}

/** The text of a field, unless it holds a placeholder that another tool fills in. */
function settledAt(spec: Mapping, ...path: Path): string | undefined {
  const text = textAt(spec, ...path);
  return text === undefined || /[$%]|\{\{|<[A-Z_-]+>|^<.*>$|^[A-Z_]{4,}$/.test(text) ? undefined : text;
}

/** The paths of the items of a list whose text, or whose text in `field`, fails a test. */
function failing(spec: Mapping, list: Path, field: Path, test: (text: string) => boolean): Path[] {
  return listAt(spec, ...list).flatMap((_, index) => {
    const path = [...list, index, ...field];
    const text = settledAt(spec, ...path);
    return text === undefined || test(text) ? [] : [path];
  });
}

const isOid = (text: string): boolean => /^\d+(?:\.\d+)*$/.test(text);

export function* alternativeNames(spec: Mapping): Generator<CertificateRejection> {
  for (const path of failing(spec, ['ipAddresses'], [], (text) => isIP(text) !== 0))
    yield { path, reason: 'this is not one IP address', advice: 'Put a name in `dnsNames`. A range is not allowed.' };
  for (const path of failing(spec, ['emailAddresses'], [], (text) => /^[^\s@<>,;]+@[^\s@<>,;]+$/.test(text)))
    yield { path, reason: 'this is not a bare email address', advice: 'Write it as `name@example.com`.' };
  for (const path of failing(spec, ['otherNames'], ['oid'], isOid))
    yield { path, reason: 'this is no object identifier', advice: 'Write numbers with dots between them.' };
  for (const [index, name] of listAt(spec, 'otherNames').entries()) {
    const blank = ['oid', 'utf8Value'].find((field) => isBlank(name, field));
    if (blank)
      yield { path: ['otherNames', index], reason: `an item of \`otherNames\` has no \`${blank}\``, advice: 'Set it.' };
  }
}

const attributeTypes = new Set(['C', 'CN', 'DC', 'L', 'O', 'OU', 'SERIALNUMBER', 'ST', 'STREET', 'UID']);

/** The type and value of each attribute of `literalSubject`. Undefined when they cannot be told. */
export function attributesOf(spec: Mapping): { type: string; value?: string | undefined }[] | undefined {
  const text = settledAt(spec, 'literalSubject');
  if (!text || text.includes('"')) return undefined;
  return text
    .replace(/\\(?:[\da-f]{2}|.)/gi, 'x')
    .split(/[,+;]/)
    .filter((attribute) => attribute.trim())
    .map((attribute) => {
      const [, type = '', value] = /^([^=]*)(?:=(.*))?$/s.exec(attribute) ?? [];
      return { type: type.trim(), value: value?.trim() };
    });
}

export function* literalSubject(spec: Mapping): Generator<CertificateRejection> {
  const attributes = attributesOf(spec) ?? [];
  const path = ['literalSubject'];
  if (attributes.some(({ type, value }) => value === undefined || !(attributeTypes.has(type) || isOid(type)))) {
    yield {
      path,
      reason: '`literalSubject` has an attribute that cert-manager does not know',
      advice: `Write it as \`CN=shop,O=Example\`, with ${[...attributeTypes].join(', ')} or an object identifier.`,
    };
  } else if (attributes.some(({ type, value = '' }) => type === 'CN' && Buffer.byteLength(value) > 64)) {
    yield {
      path,
      reason: 'its common name is over 64 bytes',
      advice: 'Shorten it, and put the name in `dnsNames`.',
      from: '1.15.0',
    };
  }
}

export function* issuer(spec: Mapping, { partial }: Resource): Generator<CertificateRejection> {
  for (const path of [['issuerRef', 'name'], ['secretName']]) {
    if (!partial && textAt(spec, ...path) === '')
      yield { path, reason: `\`${path.join('.')}\` is empty`, advice: 'Set it.' };
  }
  const isOwn =
    (!partial && isBlank(spec, 'issuerRef', 'group')) || textAt(spec, 'issuerRef', 'group') === 'cert-manager.io';
  const kind = settledAt(spec, 'issuerRef', 'kind');
  if (isOwn && kind && kind !== 'Issuer' && kind !== 'ClusterIssuer') {
    yield {
      path: ['issuerRef', 'kind'],
      reason: 'the kind of its issuer is neither `Issuer` nor `ClusterIssuer`',
      advice: 'Correct it, or for an external issuer set `group`.',
    };
  }
}

const signsWith: Readonly<Record<string, RegExp>> = { RSA: /WithRSA$/, ECDSA: /^ECDSA/, Ed25519: /^PureEd25519$/ };

export function* options(spec: Mapping, { partial }: Resource): Generator<CertificateRejection> {
  if (typeof spec.revisionHistoryLimit === 'number' && spec.revisionHistoryLimit < 1)
    yield {
      path: ['revisionHistoryLimit'],
      reason: '`revisionHistoryLimit` is under 1',
      advice: 'Use 1 or more.',
      from: '1.4.0',
    };

  const formats = listAt(spec, 'additionalOutputFormats').map((format) => textAt(format, 'type'));
  const repeated = formats.findIndex((type, index) => type && formats.indexOf(type) < index);
  if (repeated >= 0)
    yield {
      path: ['additionalOutputFormats', repeated],
      reason: 'it lists an output format twice',
      advice: 'Remove one.',
    };

  const algorithm =
    !partial && isBlank(spec, 'privateKey', 'algorithm') ? 'RSA' : textAt(spec, 'privateKey', 'algorithm');
  const signature = settledAt(spec, 'signatureAlgorithm');
  if (signature && algorithm && Object.hasOwn(signsWith, algorithm) && !signsWith[algorithm]?.test(signature)) {
    const advice = 'Choose one that fits `privateKey.algorithm`, which is RSA by default.';
    yield { path: ['signatureAlgorithm'], reason: `\`signatureAlgorithm\` does not fit its ${algorithm} key`, advice };
  }

  if (partial || !isMapping(spec.nameConstraints)) return;
  const path = ['nameConstraints'];
  if (lacks(spec, 'isCA') || spec.isCA === false)
    yield { path, reason: 'it has `nameConstraints` and is no CA', advice: 'Set `isCA: true`, or remove them.' };
  else if (['permitted', 'excluded'].every((field) => lacks(spec, ...path, field)))
    yield { path, reason: '`nameConstraints` is empty', advice: 'Set `permitted` or `excluded`, or remove it.' };
}

export function* keystores(spec: Mapping, { partial }: Resource): Generator<CertificateRejection> {
  for (const format of ['jks', 'pkcs12']) {
    const path = ['keystores', format];
    const keystore = valueAt(spec, ...path);
    if (!isMapping(keystore)) continue;
    const advice = 'Set one of `passwordSecretRef` and `password`, even under `create: false`.';
    if (typeof keystore.password === 'string' && isFilled(keystore, 'passwordSecretRef', 'name'))
      yield { path, reason: 'a keystore has two passwords', advice };
    else if (!partial && isBlank(keystore, 'password') && isBlank(keystore, 'passwordSecretRef', 'name'))
      yield { path, reason: 'a keystore has no password', advice, from: '1.17.0' };
  }
}

function isTimeZone(timeZone: string): boolean {
  try {
    return timeZone === '' || timeZone === 'Local' || Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

export function* renewal(spec: Mapping, { partial }: Resource): Generator<CertificateRejection> {
  const windows = ['renewal', 'windows'];
  if (textAt(spec, 'renewal', 'policy') === 'Disabled' && isFilled(spec, ...windows))
    yield {
      path: windows,
      reason: 'it has renewal windows under `policy: Disabled`',
      advice: 'Remove one of the two.',
    };
  if (!partial && isMapping(spec.renewal) && isBlank(spec, 'renewal', 'policy'))
    yield { path: ['renewal'], reason: '`renewal` has no `policy`', advice: 'Set `policy: RenewBefore`.' };
  for (const path of failing(spec, windows, ['cron'], isCron)) {
    const advice = 'Write five fields: minute, hour, day of the month, month and day of the week.';
    yield { path, reason: 'this is no cron schedule', advice };
  }
  for (const path of failing(spec, windows, ['timezone'], isTimeZone))
    yield { path, reason: 'this is no time zone', advice: 'Write a name such as `Europe/Berlin`.' };
}
