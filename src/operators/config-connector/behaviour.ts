import type { Behaviour, CloudSecret, ImmutableField } from '../../secrets/behaviour';
import { commonSecretFields, selectorsAt } from '../../secrets/parts';
import { listAt, mappingAt, type Path, textAt, Unknown, type Value, valueAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import type { Snapshot } from '../../secrets/snapshot';
import { deletionAnnotation, runsDirect } from './controller';

const projectAnnotation: Path = ['metadata', 'annotations', 'cnrm.cloud.google.com/project-id'];
const inlineValue: Path = ['spec', 'secretData', 'value'];

function deleted(resource: Resource, title: string): CloudSecret[] {
  const policy = valueAt(resource.value, ...deletionAnnotation);
  if (policy === 'abandon' || policy instanceof Unknown) return [];
  const howToKeep = `To keep it, merge the annotation \`${deletionAnnotation.at(-1)}: abandon\` in an earlier change.`;
  // The object stands for one secret for all its life, since what names that secret is immutable.
  return [{ id: '', title, path: ['metadata', 'name'], howToKeep }];
}

function deletedSecret(resource: Resource): CloudSecret[] {
  const name = textAt(resource.value, 'spec', 'resourceID') ?? resource.name;
  return deleted(resource, `the secret ${name ? `\`${name}\` ` : ''}in Google Cloud, with all its versions`);
}

/** The direct controller ignores `spec.deletionPolicy`. */
const destroyedVersion = (resource: Resource, snapshot: Snapshot): CloudSecret[] =>
  /^(?:ABANDON|DISABLE)$/.test(textAt(resource.value, 'spec', 'deletionPolicy') ?? '') &&
  runsDirect(resource, snapshot) !== 'always'
    ? []
    : deleted(resource, 'its secret version in Google Cloud');

/** The replica locations, or none for either spelling of automatic replication. */
function replicationOf({ value }: Resource): Value | undefined {
  const replication = valueAt(value, 'spec', 'replication');
  if (replication == null || replication instanceof Unknown) return undefined;
  return listAt(replication, 'userManaged', 'replicas').map((replica) => valueAt(replica, 'location') ?? null);
}

/** For a field that is filled in on the live object when it is left out. */
const whenStated = (path: Path): ImmutableField => ({ path, meaning: ({ value }) => valueAt(value, ...path) });

export const behaviour: Behaviour = {
  secretFields: { SecretManagerSecretVersion: [inlineValue, ...commonSecretFields] },
  clearFields: { SecretManagerSecretVersion: [{ pattern: inlineValue }] },
  deletesInCloud: { SecretManagerSecret: deletedSecret, SecretManagerSecretVersion: destroyedVersion },
  immutable: {
    SecretManagerSecret: [
      {
        path: ['spec', 'resourceID'],
        meaning: ({ value, name }) => valueAt(value, 'spec', 'resourceID') ?? name,
      },
      whenStated(projectAnnotation),
      { path: ['spec', 'replication'], meaning: replicationOf },
    ],
    SecretManagerSecretVersion: [
      whenStated(['spec', 'resourceID']),
      whenStated(projectAnnotation),
      {
        path: ['spec', 'secretRef'],
        meaning: ({ value, appliedNamespace }) => {
          const {
            name = null,
            external = null,
            namespace = appliedNamespace ?? null,
          } = mappingAt(value, 'spec', 'secretRef');
          return { name, external, namespace };
        },
      },
    ],
  },
  references: (resource) => [
    ...selectorsAt(resource, ['spec', 'secretRef'], 'SecretManagerSecret'),
    ...selectorsAt(resource, ['spec', 'secretData', 'valueFrom', 'secretKeyRef']),
  ],
};
