import type { Document } from '../../../manifests/document';
import { shownField } from '../../../manifests/field-names';
import { encryptedIn, sopsFilesIn } from '../../../manifests/sops/encrypted-files';
import { ciphertextOf, encryptionRuleOf, type Leaf, leavesOf } from '../../../manifests/sops/encryption';
import { splitApiVersion } from '../../../manifests/manifest';
import { isMapping, textAt, Unknown, valueAt } from '../../../manifests/value';
import type { Snapshot } from '../../../secrets/snapshot';
import { uniqueBy } from '../../../util/collections';
import type { Problem, Reporter, Rule } from '../../rule';
import { type EncryptedObject, encryptedObjectsIn } from './applied';

export const sopsMisencrypted: Rule = {
  id: 'sops-misencrypted',
  summary: 'A SOPS file is encrypted in a way that sops or the tool that applies it cannot use',
  severity: 'error',
  effect: 'fails',
  kinds: ['Secret'],
  resource(resource, report) {
    const { stringData } = resource.value;
    if (!isMapping(stringData) || resource.partial) return;
    // Under a `sops` block, ciphertext is read as an unknown value.
    const key = Object.keys(stringData).find((each) => ciphertextOf(stringData[each]));
    if (key === undefined) return;
    report({
      site: resource.siteOf(['stringData', key], 'key'),
      effect: 'wrong',
      message: `${resource.title} holds SOPS ciphertext but no \`sops\` block, so nothing can decrypt it and the Secret gets the ciphertext for its value.`,
      advice: 'Restore the `sops` block from Git, or encrypt the plain file again.',
    });
  },
  tree(snapshot, report) {
    for (const file of sopsFilesIn(snapshot.sources, snapshot.overlays)) {
      for (const document of encryptedIn(file)) if (!hasOwnRules(document, snapshot)) reportFaults(document, report);
    }
    for (const each of encryptedObjectsIn(snapshot)) {
      const problem = hiddenIdentity(each) ?? overwritten(each);
      if (problem) report({ ...problem, subject: each.object });
    }
  },
};

/** An operator that decrypts its own resources judges them itself. */
const hasOwnRules = ({ value }: Document, { kinds }: Snapshot): boolean =>
  kinds.ownerOf(splitApiVersion(textAt(value, 'apiVersion') ?? '')[0])?.appliedEncrypted === true;

const isPlain = ({ value }: Leaf): boolean =>
  value !== null && value !== '' && !(value instanceof Unknown) && !ciphertextOf(value);

/** A wrong rule spoils every value at once, so each sort of fault is reported once. */
function reportFaults(document: Document, report: Reporter): void {
  const rule = encryptionRuleOf(valueAt(document.value, 'sops'));
  const isSecret = textAt(document.value, 'kind') === 'Secret';
  const faults = leavesOf(document.value).flatMap((leaf): Problem | [] => {
    const { path, value } = leaf;
    const site = { document, path, part: 'key' } as const;
    const { type, length = 0 } = ciphertextOf(value) ?? {};
    if (isPlain(leaf) && rule?.covers(path)) {
      return {
        site,
        key: 'plain',
        message: `This value is plain text where \`sops.${rule.field}\` expects ciphertext, so the whole file fails to decrypt.`,
        advice: 'Take the value out, add it again with `sops edit`, and rotate it if it is a secret.',
      };
    }
    if (type && rule && !rule.covers(path)) {
      return {
        site,
        key: 'uncovered',
        effect: 'wrong',
        message: `${shownField(path)} is ciphertext that \`sops.${rule.field}\` does not cover, so it is never decrypted.`,
        advice: 'Restore the rule and the key names that it was encrypted with, and make the change with `sops edit`.',
      };
    }
    // Ciphertext is as long as its value. Only longer base64 has line breaks, which count too.
    if (isSecret && path[0] === 'data' && type === 'str' && length % 4 && length < 64) {
      return {
        site,
        key: path.join(),
        severity: 'warning',
        message: `${shownField(path)} is probably not base64, since its length is no multiple of four. The API server then refuses the Secret.`,
        advice: 'Move the value to `stringData` with `sops edit`, or encode it.',
      };
    }
    if (!isSecret || !['data', 'stringData'].includes(`${path[0]}`) || !['int', 'float', 'bool'].includes(type ?? ''))
      return [];
    return {
      site,
      key: path.join(),
      // A program may decrypt the file for its own use.
      severity: 'warning',
      message: `${shownField(path)} decrypts to a value of type ${type}, and the API server takes only strings there.`,
      advice: 'Put the value in quotes with `sops edit`.',
    };
  });
  for (const fault of uniqueBy(faults, ({ key }) => key)) report(fault);
}

const onlyValues = "Encrypt the file again with `encrypted_regex: '^(data|stringData)$'`.";
const identity = [['kind'], ['apiVersion'], ['metadata', 'name'], ['metadata', 'namespace']];

/** https://fluxcd.io/flux/components/kustomize/kustomizations/#decryption */
function hiddenIdentity({ object, written }: EncryptedObject): Problem | undefined {
  const path = identity.find((each) => ciphertextOf(valueAt(written.value, ...each)));
  if (!path || object.target.route[0]?.source?.at('plugin').isSet) return undefined;
  return {
    site: { document: written, path, part: 'key' },
    key: 'identity',
    severity: overwritten({ object, written }) ? 'error' : 'warning',
    message: `${shownField(path)} is encrypted, but Kustomize and Flux have to read an object's type and name before anything is decrypted.`,
    advice: onlyValues,
  };
}

/** Flux decrypts a resource after the build, so what an overlay writes into it has to be outside the encrypted part. */
function overwritten({ object, written }: EncryptedObject): Problem | undefined {
  const rule = encryptionRuleOf(valueAt(written.value, 'sops'));
  if (!rule || !object.build || object.target.route[0]?.gitops.tool !== 'flux') return undefined;
  const isFromOverlay = ({ path }: Leaf) => object.siteOf(path).document.file !== written.file;
  const leaf = leavesOf(object.value).find((each) => isPlain(each) && rule.covers(each.path) && isFromOverlay(each));
  return (
    leaf && {
      site: object.siteOf(leaf.path, 'key'),
      key: 'overlay',
      message: `This writes plain text into the encrypted part of ${object.title}. Flux decrypts after the build, so that fails and the whole Kustomization with it.`,
      advice: 'Put the value into the encrypted file with `sops edit`, or into a Secret of its own.',
    }
  );
}
