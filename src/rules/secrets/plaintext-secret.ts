import { shownField, shownKey } from '../../manifests/field-names';
import { generatorFilesOf } from '../../manifests/kustomize/generator-inputs';
import { isMeantToBeEncrypted } from '../../manifests/sops/creation-rules';
import { behaviourOf } from '../../secrets/behaviour';
import { matchesOf } from '../../secrets/parts';
import { decodeBase64 } from '../../util/go/base64';
import type { Rule } from '../rule';
import { isCredential, isPlaceholder } from './credentials';

const wording = {
  cause: 'A secret value is readable by anyone who can read the repository.',
  advice: 'Rotate the value, since Git keeps it, and encrypt the new one or fetch it from a store.',
};

export const plaintextSecret: Rule = {
  id: 'plaintext-secret',
  summary: 'A secret value is readable in Git',
  severity: 'warning',
  effect: 'exposed',
  resource(resource, report, { settings, sources }) {
    const fields = behaviourOf(resource.operator).clearFields?.[resource.kind];
    // Rendered input is meant to hold the values, and is not what is in Git.
    if (!fields || settings.rendered) return;
    for (const { pattern, base64, mixed = false } of fields) {
      for (const { path, value } of matchesOf(resource.value, pattern)) {
        if (typeof value !== 'string') continue;
        const key = pattern.at(-1) === '*' ? String(path.at(-1)) : undefined;
        const text = base64 ? decodeBase64(value)?.toString() : value;
        // A word such as `changeme` is also base64.
        if (text === undefined || (base64 && value.length <= 24 && isPlaceholder(value))) continue;
        if (!isCredential(text, key, mixed)) continue;
        const note = base64 ? ' Base64 is no encryption.' : '';
        const site = resource.siteOf(path, 'key');
        const severity = resource.leftOut === 'aside' ? 'notice' : 'warning';
        const isForgotten = severity === 'warning' && isMeantToBeEncrypted(site, sources);
        const sops = isForgotten ? ' SOPS is set to encrypt this file, and has not encrypted the value.' : '';
        report({
          site,
          culprit: text,
          severity: isForgotten ? 'error' : severity,
          message: `${shownField(path)} of ${resource.title} holds a secret value that anyone who can read the repository can read.${note}${sops}`,
          ...wording,
        });
      }
    }
  },
  /** The env files of Kustomize's `secretGenerator`. */
  tree({ overlays, sources, targets }, report) {
    const inputs = [...overlays.kustomizations.values()].flatMap((each) => generatorFilesOf(each, 'secretGenerator'));
    for (const { path, site, key: wholeKey } of inputs) {
      const file = wholeKey === undefined ? sources.file(path) : undefined;
      if (!file || file.text.includes('ENC[')) continue;
      for (const { 1: key = '', 2: value = '', index: offset } of file.text.matchAll(/^[ \t]*([-.\w]+)=(.*)$/gm)) {
        if (!isCredential(value, key, false)) continue;
        report({
          site: { file, offset },
          key,
          culprit: value,
          severity: targets.leftOutAt(site.document.file.path) === 'aside' ? 'notice' : 'warning',
          message: `${shownKey(key)} in this env file holds a secret value that anyone who can read the repository can read.`,
          ...wording,
        });
      }
    }
  },
};
