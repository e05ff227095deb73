import { lacks, type Path, textAt, valueAt } from '../../../manifests/value';
import { isFilled, settingFix } from '../../../rules/fields';
import type { Problem, Rule } from '../../../rules/rule';
import { deletionAnnotation, optInOf } from '../controller';

export const kccDirectVersion: Rule = {
  id: 'kcc-direct-version',
  summary: 'A SecretManagerSecretVersion has a field that the direct controller ignores or mishandles',
  severity: 'error',
  effect: 'wrong',
  kinds: ['SecretManagerSecretVersion'],
  resource(resource, report, snapshot) {
    const optIn = optInOf(resource, snapshot);
    if (!optIn) return;
    const { value, title, partial } = resource;
    const reportAt = (path: Path, problem: Omit<Problem, 'site'>) =>
      report({
        site: resource.siteOf(['spec', ...path], 'key'),
        releases: `>=${optIn.since}`,
        related: [{ site: optIn.site, message: 'This chooses the direct controller.' }],
        ...problem,
      });

    const policy = textAt(value, 'spec', 'deletionPolicy');
    const mayAbandon =
      !lacks(value, ...deletionAnnotation) && (textAt(value, ...deletionAnnotation) ?? 'abandon') === 'abandon';
    if ((policy === 'ABANDON' || policy === 'DISABLE') && !mayAbandon && !partial) {
      reportAt(['deletionPolicy'], {
        message: `The direct controller ignores \`deletionPolicy: ${policy}\`, so deleting ${title} destroys the version in Google Cloud.`,
        advice: 'Add the annotation `cnrm.cloud.google.com/deletion-policy: abandon`. Nothing replaces `DISABLE`.',
        effect: 'deleted',
        fix: settingFix(
          resource,
          deletionAnnotation,
          'abandon',
          'Keeps the version, enabled, when the object is deleted.',
        ),
      });
    }
    if (!partial && lacks(value, 'spec', 'enabled')) {
      reportAt(['enabled'], {
        message: `${title} leaves out \`enabled\`, on which the direct controller panics after it has added a version.`,
        advice: 'Set `spec.enabled: true`.',
        effect: 'fails',
        fix: settingFix(resource, ['spec', 'enabled'], true, 'States the default of the Terraform controller.'),
      });
    }
    if (isFilled(value, 'spec', 'resourceID')) {
      if (!isFilled(value, 'spec', 'secretData')) return;
      reportAt(['resourceID'], {
        message: `With \`resourceID\` the direct controller adopts an existing version, so the \`secretData\` of ${title} is never stored.`,
        advice: 'Remove `resourceID` to add a version, or `secretData` to adopt one.',
        severity: 'warning',
      });
    } else if (valueAt(value, 'spec', 'secretData', 'value')) {
      reportAt(['secretData', 'value'], {
        message: `The direct controller base64-encodes \`secretData.value\` once more, so a version added for ${title} holds the encoded text.`,
        advice: 'Use `secretData.valueFrom.secretKeyRef`.',
      });
    } else if (valueAt(value, 'spec', 'isSecretDataBase64') === true) {
      reportAt(['isSecretDataBase64'], {
        message: `The direct controller ignores \`isSecretDataBase64\`, so a version added for ${title} holds the base64 text.`,
        advice: 'Put the decoded bytes in the referenced Secret, and remove the field.',
      });
    }
  },
};
