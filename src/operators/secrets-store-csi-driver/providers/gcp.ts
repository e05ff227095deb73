import { fault, type ParameterField, firstText, requiring } from './field';
import type { CsiProvider } from './provider';

const unversioned = 'projects/([^/]+)/(?:(?:locations/[^/]+/)?secrets|locations/[^/]+/parameters)/([^/]+)';
const withVersion = new RegExp(`${unversioned}/versions/[^/]+$`);
const withoutVersion = new RegExp(`^${unversioned}(?:/|/versions/?)?$`);

/** The project and name of an object whose `resourceName` is right but for its version. */
export function unversionedIn(object: ParameterField): { project: string; name: string } | undefined {
  const [, project, name] = withoutVersion.exec(object.text('resourceName') ?? '') ?? [];
  return project && name ? { project, name } : undefined;
}

export const gcp: CsiProvider = {
  listedIn: 'secrets',
  keys: ['resourceName', 'path', 'fileName', 'mode', 'extractJSONKey', 'extractYAMLKey'],
  howToPin: 'End `resourceName` with `/versions/` and the number.',
  faults: (_, objects) =>
    objects.flatMap((object) => {
      const name = object.text('resourceName');
      if (!name) return requiring(object, 'a secret with ', 'resourceName');
      return withVersion.test(name) || unversionedIn(object)
        ? []
        : fault(
            object.at('resourceName'),
            'has a `resourceName` in no form that the provider knows',
            'Write `projects/PROJECT/secrets/NAME/versions/VERSION`.',
          );
    }),
  filesOf: (object) => [firstText(object, 'path', 'fileName')],
};
