import { isPatch } from '../../deploy/deployed';
import { isPlainName, shownKey } from '../../manifests/field-names';
import { isTerraform } from '../../manifests/terraform/read-terraform';
import { behaviourOf } from '../../secrets/behaviour';
import type { Snapshot } from '../../secrets/snapshot';
import type { Answered, FetchPart } from '../../stores/fetch';
import { fieldsAt } from '../../stores/fields';
import { isVersionId, serviceTitles } from '../../stores/remote-secret';
import { storeAnswersOf } from '../../stores/store-answers';
import { lazy } from '../../util/collections';
import { nearest } from '../../util/words';
import type { Fix } from '../../manifests/edit';
import type { Rule } from '../rule';

export const remoteKeyMissing: Rule = {
  id: 'remote-key-missing',
  summary: 'The store lacks a remote key, a property or a pinned version, or has it deleted or disabled',
  severity: 'error',
  effect: 'fails',
  tree(snapshot, report) {
    const mayBeWritten = writersOfStores(snapshot);
    for (const fetch of [...storeAnswersOf(snapshot).byResource.values()].flat()) {
      const lack = lackIn(fetch);
      if (!lack) continue;
      const { resource, secret, siteOf, isDoubt } = fetch;
      const isLeftOut = fetch.isOptional && lack.part !== 'property';
      const isComing = mayBeWritten(secret.key);
      const outcome = isLeftOut ? 'leaves its keys out of the Secret' : 'cannot fetch it';
      report({
        subject: resource,
        site: siteOf(lack.part),
        key: [secret.key, lack.part, lack.value].join('\0'),
        message: `${lack.sentence}, so ${resource.title} ${outcome}.${isComing ? ' Something in this repository may write it.' : ''}`,
        advice: lack.advice,
        fix: lack.fix,
        severity: isLeftOut || isComing || isDoubt || isPatch(resource) ? 'warning' : 'error',
        effect: isLeftOut ? 'wrong' : 'fails',
      });
    }
  },
};

interface StoreLack {
  readonly part: FetchPart;
  readonly value?: string;
  readonly sentence: string;
  readonly advice: string;
  readonly fix?: Fix;
}

function lackIn(fetch: Answered): StoreLack | undefined {
  const { secret, status } = fetch;
  const { state, current } = status;
  const [store, key] = [serviceTitles[secret.service], shownKey(secret.key)];
  if (state === 'present') return missingProperty(fetch);
  if (state === 'absent')
    return {
      part: 'key',
      sentence: `${store} has no secret ${key}`,
      advice: 'Correct the key, or create the secret before you merge.',
    };
  const version = secret.version ?? ('stage' in secret ? secret.stage : undefined);
  const [part, value] = [version ? 'version' : 'key', version] as const;
  const which = version ? 'the pinned version' : 'the current version';
  const instead = version && isVersionId(current) && current !== version ? ` The current one is \`${current}\`.` : '';
  if (state === 'unversioned') {
    const sentence = version
      ? `${store} does not have the pinned version of ${key}`
      : `${key} has no current version in ${store}`;
    return {
      part,
      value,
      sentence,
      advice: version ? `Pin a version that exists.${instead}` : 'Give the secret a value.',
    };
  }
  const advice = `${state === 'deleted' ? 'Restore' : 'Enable'} it, or use another.${instead}`;
  return { part, value, sentence: `In ${store}, ${which} of ${key} is ${state}`, advice };
}

function missingProperty({ secret, status: { fields }, property, siteOf }: Answered): StoreLack | undefined {
  if (!fields || typeof property !== 'string' || fieldsAt(fields, property) !== 'absent') return undefined;
  const near = nearest(property, Object.keys(fields).filter(isPlainName));
  const edits = [{ op: 'set', site: siteOf('property'), value: near ?? null }] as const;
  return {
    part: 'property',
    value: property,
    sentence: `${shownKey(secret.key)} in ${serviceTitles[secret.service]} has no field ${shownKey(property)}`,
    advice: near ? `Did you mean \`${near}\`?` : 'Correct the name, or add the field before you merge.',
    fix: near
      ? { safety: 'review', description: `Fetches the field \`${near}\`. Check that it is the one you meant.`, edits }
      : undefined,
  };
}

/** Whether Terraform, or a resource that writes to a store, spells a key. The same change may be about to create it. */
function writersOfStores({ resources, sources }: Snapshot): (key: string) => boolean {
  const words = lazy(() => {
    const pushing = resources.filter(
      ({ operator, kind, isInUse }) => isInUse && behaviourOf(operator).deletesInCloud?.[kind],
    );
    const terraform = sources.scanned.filter(({ path, text }) => isTerraform(path) && storeResource.test(text));
    const texts = [...pushing.map(({ value }) => JSON.stringify(value)), ...terraform.map(({ text }) => text)];
    return new Set(
      texts.flatMap((text) => Array.from(text.matchAll(/(?<=")\/?([\w./@+=-]+)(?=")/g), ([, word]) => word)),
    );
  });
  // A writer often names the secret without the mount or the prefix of its store.
  return (key) => key.split('/').some((_, index, parts) => words().has(parts.slice(index).join('/')));
}

const storeResource =
  /resource\s+"(?:vault_(?:kv|generic)_secret|aws_secretsmanager_secret|aws_ssm_parameter|google_secret_manager)/;
