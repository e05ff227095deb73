import type { Resource } from '../../releases/resource';
import {
  isMovingLabel,
  isUuid,
  meansCurrent,
  namesVersion,
  unpinned,
  type VersionPins,
} from '../../rules/versions/version-pins';
import { shellWord } from '../../util/words';
import { mountOf } from './mount';
import { aws, awsTypeOf } from './providers/aws';
import type { ParameterField } from './providers/field';
import { gcp, unversionedIn } from './providers/gcp';
import type { CsiProvider } from './providers/provider';

function objectsFor(resource: Resource, provider: CsiProvider): readonly ParameterField[] {
  const mount = mountOf(resource);
  return mount?.provider === provider ? mount.objects : [];
}

export const versionPins: VersionPins = {
  missing(resource, report) {
    for (const object of objectsFor(resource, gcp)) {
      const secret = unversionedIn(object);
      if (!secret) continue;
      const isGlobalSecret = !object.text('resourceName')?.includes('/locations/');
      report({
        site: object.at('resourceName').site(),
        message: `\`${secret.name}\` in ${resource.title} has no version. The GCP provider needs one, so the mount fails and the pod does not start.`,
        advice: 'End `resourceName` with `/versions/` and a number, or with `/versions/latest`.',
        command: isGlobalSecret
          ? `gcloud secrets versions list ${shellWord(secret.name)} --project ${shellWord(secret.project)}`
          : undefined,
        key: secret.name,
        effect: 'fails',
      });
    }
  },

  ignored(resource, report) {
    const mount = mountOf(resource);
    if (!mount) return;
    const { provider, objects } = mount;
    for (const object of objects) {
      if (provider === gcp && unversionedIn(object)) continue;
      for (const key of object.keysOutside(provider.keys).filter(namesVersion)) {
        const version = object.text(key);
        if (version !== undefined && meansCurrent(version)) continue;
        report({
          site: object.at(key).site('key'),
          message: `The provider of ${resource.title} does not know \`${key}\` and drops it without an error, so this pin has no effect.`,
          advice: provider.howToPin,
        });
      }
    }
  },

  invalid(resource, report) {
    for (const object of objectsFor(resource, aws)) {
      if (awsTypeOf(object) !== 'secretsmanager') continue;
      const isLabelAsId = isMovingLabel(object.text('objectVersion') ?? '');
      if (!isLabelAsId && !isUuid(object.text('objectVersionLabel') ?? '')) continue;
      const mistake = isLabelAsId ? 'a stage in `objectVersion`' : 'a version id in `objectVersionLabel`';
      report({
        site: object.at(isLabelAsId ? 'objectVersion' : 'objectVersionLabel').site(),
        message: `${resource.title} has ${mistake}. AWS finds no such version, so the mount fails and the pod does not start.`,
        advice: aws.howToPin,
      });
    }
  },

  unpinned(resource, report) {
    const mount = mountOf(resource);
    if (!mount) return;
    const { versionKey, howToPin } = mount.provider;
    for (const object of mount.objects) {
      const isMoving = versionKey ? object.text(versionKey) === '' : object.text('resourceName')?.endsWith('/latest');
      if (isMoving) report(unpinned(resource, object.at(versionKey ?? 'resourceName').site(), howToPin));
    }
  },
};
