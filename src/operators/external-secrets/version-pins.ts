import type { Path, Value } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import { isBlank, isFilledInLater, isPinnedIn, settingFix } from '../../rules/fields';
import type { Problem, Reporter } from '../../rules/rule';
import { isMovingLabel, isUuid, meansCurrent, unpinned, type VersionPins } from '../../rules/versions/version-pins';
import type { Snapshot } from '../../secrets/snapshot';
import { asMapping, outlineOf, pathIn, requestsOf, siteIn, specOf } from './spec';
import { type Provider, providerFor, storeReferenceOf } from './stores';

const neverRead = new Set(['kubernetes', 'doppler', 'gitlab', 'ibm', 'infisical']);
const unsupported = new Set(['onepassword', 'onepasswordSDK', 'delinea', 'secretserver']);
const idPrefix = 'uuid/';

const mayBeNumber = (version: string): boolean => /^\d+$/.test(version) || isFilledInLater(version);
const isKeyValue = ({ name }: Provider): boolean => name === 'vault' || name === 'openBao';
const hasNoVersions = (provider: Provider): boolean =>
  neverRead.has(provider.name) || (isKeyValue(provider) && provider.variant === 'v1');

interface RemoteRef {
  /** Of its `version`, from the spec. */
  readonly path: Path;
  readonly value: Value | undefined;
  readonly provider: Provider | undefined;
}

function remoteRefsOf(resource: Resource, snapshot: Snapshot): RemoteRef[] {
  const spec = specOf(resource);
  return requestsOf(spec)
    .filter(({ field }) => field !== 'find')
    .map((request) => ({
      path: [...request.path, request.field, 'version'],
      value: request.item[request.field],
      provider: providerFor(resource, storeReferenceOf(spec, request).value, snapshot),
    }));
}

type PinVerdict = Omit<Problem, 'site'> | undefined;
type PinJudge = (version: string, reference: RemoteRef, resource: Resource) => PinVerdict;

const forEachPin = (judge: PinJudge) => (resource: Resource, report: Reporter, snapshot: Snapshot) => {
  if (!outlineOf(resource).hasVersion) return;
  for (const reference of remoteRefsOf(resource, snapshot)) {
    const { version } = asMapping(reference.value);
    const verdict = typeof version === 'string' && version ? judge(version, reference, resource) : undefined;
    if (!verdict) continue;
    const store = reference.provider?.store;
    const related = store && [{ site: store.siteOf(['spec', 'provider'], 'key'), message: 'The store that it uses.' }];
    report({ site: siteIn(resource, reference.path), related, ...verdict });
  }
};

const ignored: PinJudge = (version, { provider }, resource) => {
  if (!provider || meansCurrent(version)) return undefined;
  const follows = `so ${resource.title} gets the current value and not the pinned one.`;
  if (hasNoVersions(provider)) {
    const title = isKeyValue(provider) ? 'A v1 key-value engine' : `The \`${provider.name}\` provider`;
    return {
      message: `${title} never reads \`version\`, ${follows}`,
      advice: 'Remove `version`, or keep the value under a key of its own.',
    };
  }
  if (provider.name === 'akeyless' && !mayBeNumber(version)) {
    return {
      message: `Akeyless reads \`version\` only if it is a whole number, ${follows}`,
      advice: 'Give the number of the version.',
    };
  }
  if (provider.variant !== 'ParameterStore' || resource.version === 'v1' || !isPinnedIn(resource, '<0.9.0'))
    return undefined;
  return {
    message: `Before 0.9.0 \`version\` is not sent to Parameter Store, ${follows}`,
    advice: 'Upgrade External Secrets to 0.9.0 or later.',
    releases: '<0.9.0',
  };
};

const invalid: PinJudge = (version, reference, resource) => {
  const { provider } = reference;
  const fails = `so ${resource.title} fails to sync.`;
  if (!provider || provider.variant === 'SecretsManager') return awsIdFault(version, reference, resource);
  if (unsupported.has(provider.name)) {
    return {
      message: `The \`${provider.name}\` provider does not support \`version\`, ${fails}`,
      advice: 'Remove `version`.',
    };
  }
  if (isKeyValue(provider) && provider.variant !== 'v1' && !mayBeNumber(version)) {
    return {
      message: `A key-value engine takes only a number as \`version\`, ${fails}`,
      advice: 'Give the number in quotes, or remove `version` for the latest.',
    };
  }
  if (provider.name === 'oracle' && /^\d+$/.test(version)) {
    return {
      message: `Oracle Vault takes a stage as \`version\`, not a number, ${fails}`,
      advice: 'Name a stage, such as `CURRENT`.',
    };
  }
  const refusesPrefix = provider.variant === 'ParameterStore' || /^(gcpsm|azurekv)$/.test(provider.name);
  if (!refusesPrefix || !version.startsWith(idPrefix)) return undefined;
  return {
    message: `Only AWS Secrets Manager takes a version that starts with \`uuid/\`, ${fails}`,
    advice: 'Remove the prefix.',
  };
};

function awsIdFault(version: string, { path, provider }: RemoteRef, resource: Resource): PinVerdict {
  const severity = provider ? 'error' : 'warning';
  if (version.startsWith(idPrefix)) {
    if (resource.version === 'v1' || !isPinnedIn(resource, '<0.5.4')) return undefined;
    return {
      message: `Before 0.5.4 \`version\` is always sent as a staging label, so ${resource.title} fails to sync.`,
      advice: 'Upgrade External Secrets to 0.5.4 or later, or use a staging label.',
      releases: '<0.5.4',
      severity,
    };
  }
  if (!isUuid(version)) return undefined;
  return {
    message:
      `${provider ? 'A' : 'If the store is AWS Secrets Manager, a'} bare UUID in \`version\` is sent as a staging label. ` +
      `AWS finds no such label, so ${resource.title} gets no value.`,
    advice: 'Put `uuid/` before a version id.',
    severity,
    fix: settingFix(resource, pathIn(resource, ...path), idPrefix + version, 'Marks the version as an AWS version id.'),
  };
}

export const versionPins: VersionPins = {
  ignored: forEachPin(ignored),
  invalid: forEachPin(invalid),
  unpinned(resource, report, snapshot) {
    for (const { path, value, provider } of resource.partial ? [] : remoteRefsOf(resource, snapshot)) {
      if (provider && (hasNoVersions(provider) || unsupported.has(provider.name))) continue;
      const { version } = asMapping(value);
      if (!isBlank(value, 'version') && !(typeof version === 'string' && isMovingLabel(version))) continue;
      report(unpinned(resource, siteIn(resource, path), 'Set `version` to one that does not move.'));
    }
  },
};
