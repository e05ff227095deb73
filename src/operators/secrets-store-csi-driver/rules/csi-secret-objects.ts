import { isMapping, listAt, type Path, textAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { isBlank, settingFix } from '../../../rules/fields';
import type { Problem, Rule } from '../../../rules/rule';
import { code } from '../../../schema/describe';
import { listed } from '../../../util/words';
import { mountOf } from '../mount';
import { azure } from '../providers/azure';

export const csiSecretObjects: Rule = {
  id: 'csi-secret-objects',
  summary: 'An entry of secretObjects passes the schema, but gives no Secret',
  severity: 'error',
  effect: 'fails',
  resource(resource, report, snapshot) {
    const secrets = resource.partial ? [] : listAt(resource.value, 'spec', 'secretObjects');
    const files = secrets.length ? mountedFiles(resource) : undefined;
    secrets.forEach((secret, index) => {
      const root = ['spec', 'secretObjects', index];
      if (!isMapping(secret) || snapshot.validator.isInvalidAt(resource, ...root)) return;
      const name = textAt(secret, 'secretName');
      const fail = (path: Path, reason: string, rest: Pick<Problem, 'advice' | 'fix'>) =>
        report({
          site: resource.siteOf([...root, ...path]),
          message: `${resource.title} never creates ${name ? `the Secret ${name}` : 'this Secret'}: ${reason}.`,
          key: `${name}/${path.at(-1)}`,
          ...rest,
        });

      for (const field of ['secretName', 'data'].filter((each) => isBlank(secret, each))) {
        fail([field], `it has no \`${field}\``, { advice: `Set \`${field}\`.` });
      }
      if (isBlank(secret, 'type')) {
        const fix = settingFix(resource, [...root, 'type'], 'Opaque', 'Makes it an Opaque Secret.');
        fail(['type'], '`type` has no default here', { advice: 'Add `type: Opaque`.', fix });
      }
      listAt(secret, 'data').forEach((item, at) => {
        for (const field of ['objectName', 'key'].filter((each) => isMapping(item) && isBlank(item, each))) {
          fail(['data', at, field], `an item of \`data\` has no \`${field}\``, { advice: `Set \`${field}\`.` });
        }
        const [file, key] = [textAt(item, 'objectName')?.trim(), textAt(item, 'key')];
        if (file && files && !files.has(file) && !isHalfOfCertificate(file, files, resource)) {
          const known = listed([...files].map(code), 'or');
          fail(['data', at, 'objectName'], `no file is mounted as \`${file}\``, {
            advice: `Name the file, which is the alias if there is one: ${known}.`,
          });
        }
        if (key && secret.type === 'kubernetes.io/tls' && key !== 'tls.crt' && key !== 'tls.key') {
          fail(['data', at, 'key'], `its type allows only \`tls.crt\` and \`tls.key\`, not \`${key}\``, {
            advice: 'Put that key in a second Secret.',
          });
        }
      });
    });
  },
};

/** Undefined unless all are known. */
function mountedFiles(resource: Resource): Set<string> | undefined {
  const mount = mountOf(resource);
  if (!mount?.complete) return undefined;
  const files = mount.objects.flatMap((object) => mount.provider.filesOf(object, mount.parameters));
  return files.every((file): file is string => Boolean(file)) ? new Set(files) : undefined;
}

/** Azure also writes a certificate that is read as a secret in two halves. */
const isHalfOfCertificate = (file: string, files: ReadonlySet<string>, resource: Resource): boolean =>
  mountOf(resource)?.provider === azure && files.has(file.replace(/\.(crt|key)$/, ''));
