import { lacks, type Mapping, mappingAt, textAt, valueAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { badDuration } from '../../../rules/durations';
import { isBlank, isFilled, isPinnedIn } from '../../../rules/fields';
import type { Rule } from '../../../rules/rule';
import { isDuration, secondsOf } from '../../../util/go/duration';
import {
  alternativeNames,
  attributesOf,
  issuer,
  keystores,
  literalSubject,
  options,
  type CertificateRejection,
  renewal,
} from './certificate-fields';

const [minute, hour] = [60, 3600];
const defaultDuration = 90 * 24 * hour;
const nameFields = [
  'commonName',
  'dnsNames',
  'uris',
  'uriSANs',
  'emailAddresses',
  'emailSANs',
  'ipAddresses',
  'otherNames',
];
const rejectsDirectInjection = '<1.12.9 || >=1.13.0 <1.13.5 || >=1.14.0 <1.14.4';

const checks = [
  names,
  alternativeNames,
  literalSubject,
  issuer,
  lifetimes,
  percentage,
  renewal,
  keySize,
  options,
  keystores,
  annotations,
];

export const certificateWebhook: Rule = {
  id: 'certificate-webhook',
  summary: 'A Certificate passes the schema, but the webhook of cert-manager rejects it',
  severity: 'error',
  effect: 'fails',
  resource(resource, report, snapshot) {
    if (resource.group !== 'cert-manager.io') return;
    const spec = mappingAt(resource.value, 'spec');
    for (const field of ['duration', 'renewBefore']) {
      const text = textAt(spec, field);
      if (text === undefined || isDuration(text) || snapshot.validator.isInvalidAt(resource, 'spec', field)) continue;
      report(badDuration(resource, ['spec', field], text, 'the webhook rejects it and nothing is issued'));
    }
    for (const { path, reason, from, ...rest } of checks.flatMap((check) => [...check(spec, resource)])) {
      if (snapshot.validator.isInvalidAt(resource, 'spec', ...path)) continue;
      const message = `The webhook rejects ${resource.title} because ${reason}, so nothing is issued or changed.`;
      report({ site: resource.siteOf(['spec', ...path], 'key'), message, releases: from && `>=${from}`, ...rest });
    }
  },
};

function* names(spec: Mapping, resource: Resource): Generator<CertificateRejection> {
  const isLiteral = !isBlank(spec, 'literalSubject');
  const mayHaveName =
    isLiteral && (attributesOf(spec)?.some(({ type }) => !/^[A-Z]+$/.test(type) || type === 'CN') ?? true);
  if (!resource.partial && !mayHaveName && nameFields.every((field) => isBlank(resource.value, 'spec', field))) {
    yield {
      from: isLiteral ? '1.15.0' : undefined,
      path: [],
      reason: 'it has no common name and no alternative name',
      advice: 'Add `dnsNames`, or another kind of name.',
    };
  }
  if (Buffer.byteLength(textAt(spec, 'commonName') ?? '') > 64) {
    yield {
      path: ['commonName'],
      reason: '`commonName` is over 64 bytes',
      advice: 'Leave it out, and put the name in `dnsNames`.',
    };
  }
  const hasSubject = Object.keys(mappingAt(spec, 'subject')).some((part) => isFilled(spec, 'subject', part));
  if (isFilled(spec, 'literalSubject') && (hasSubject || isFilled(spec, 'commonName'))) {
    const field = hasSubject ? 'subject' : 'commonName';
    yield {
      path: [field],
      reason: `it has both \`literalSubject\` and \`${field}\``,
      advice: 'Put all of the subject in one of them.',
    };
  }
  if (isFilled(spec, 'otherNames') && isPinnedIn(resource, '<1.20.0') && !mayHaveGate(resource, 'OtherNames')) {
    yield {
      path: ['otherNames'],
      reason: '`otherNames` needs a feature gate before 1.20',
      advice: 'Set `OtherNames=true` in the feature gates of both the controller and the webhook.',
      severity: 'warning',
    };
  }
}

/** Without the chart's values there is no telling. */
function mayHaveGate({ installation: { pins } }: Resource, gate: string): boolean {
  const settings = pins
    .filter(({ values, flags }) => values ?? flags)
    .map(({ values, flags }) => JSON.stringify([values, flags]));
  return !settings.length || settings.some((text) => text.includes(gate) || text.includes('AllAlpha'));
}

function* lifetimes(spec: Mapping, { partial }: Resource): Generator<CertificateRejection> {
  const secondsAt = (field: string) => secondsOf(textAt(spec, field) ?? '');
  const duration = !partial && lacks(spec, 'duration') ? defaultDuration : secondsAt('duration');
  const renewBefore = secondsAt('renewBefore');
  if (duration !== undefined && duration < hour) {
    yield { path: ['duration'], reason: '`duration` is under an hour', advice: 'Use `1h` or more.' };
  }
  if (renewBefore === undefined) return;
  const path = ['renewBefore'];
  if (isFilled(spec, 'renewBeforePercentage')) {
    yield { path, reason: 'it has both `renewBefore` and `renewBeforePercentage`', advice: 'Keep one of the two.' };
  } else if (renewBefore < 5 * minute) {
    yield { path, reason: '`renewBefore` is under five minutes', advice: 'Use `5m` or more.' };
  } else if (duration !== undefined && renewBefore >= duration) {
    yield {
      path,
      reason: '`renewBefore` is not shorter than `duration`',
      advice: 'Shorten it. `duration` is `2160h` by default.',
    };
  }
}

function* percentage(spec: Mapping): Generator<CertificateRejection> {
  // The webhook only looks at it beside a `duration`.
  const duration = secondsOf(textAt(spec, 'duration') ?? '');
  const { renewBeforePercentage: share } = spec;
  if (duration === undefined || typeof share !== 'number' || !lacks(spec, 'renewBefore')) return;
  if (share > 0 && (duration * (100 - share)) / 100 >= 5 * minute) return;
  yield {
    path: ['renewBeforePercentage'],
    reason: '`renewBeforePercentage` leaves no room before or after the renewal',
    advice: 'Use a number from 1 to 99 that leaves at least five minutes of `duration`.',
  };
}

function* keySize(spec: Mapping, { version, partial }: Resource): Generator<CertificateRejection> {
  const isFlat = version.startsWith('v1alpha');
  const path = isFlat ? ['keySize'] : ['privateKey', 'size'];
  const algorithmPath = isFlat ? ['keyAlgorithm'] : ['privateKey', 'algorithm'];
  const size = valueAt(spec, ...path);
  if (typeof size !== 'number' || size <= 0) return;
  const algorithm = !partial && isBlank(spec, ...algorithmPath) ? 'RSA' : textAt(spec, ...algorithmPath)?.toUpperCase();
  if (algorithm === 'RSA' && (size < 2048 || size > 8192)) {
    yield {
      path,
      reason: 'an RSA key has 2048 to 8192 bits',
      advice: 'Use such a size, or name the algorithm that you mean.',
    };
  } else if (algorithm === 'ECDSA' && ![256, 384, 521].includes(size)) {
    yield { path, reason: 'an ECDSA key has 256, 384 or 521 bits', advice: 'Use one of those sizes.' };
  }
}

function* annotations(spec: Mapping, resource: Resource): Generator<CertificateRejection> {
  for (const key in mappingAt(spec, 'secretTemplate', 'annotations')) {
    const isInjection = key === 'cert-manager.io/allow-direct-injection';
    if (!key.startsWith('cert-manager.io/') || (isInjection && !isPinnedIn(resource, rejectsDirectInjection))) continue;
    yield {
      path: ['secretTemplate', 'annotations', key],
      reason: `\`secretTemplate\` may not set \`${key}\``,
      advice: isInjection ? 'Upgrade to 1.12.9, 1.13.5, 1.14.4 or later.' : 'Remove it.',
      releases: isInjection ? rejectsDirectInjection : undefined,
    };
  }
}
