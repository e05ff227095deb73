/** A `kubectl_manifest` whose YAML starts on line 3. */
export const kubectlManifest = (yaml, attributes = '') =>
  `resource "kubectl_manifest" "db" {\n  yaml_body = <<-YAML\n${yaml.replace(/^(?=.)/gm, '    ')}  YAML\n${attributes}}\n`;

/** A `kubernetes_manifest` whose fields start on line 3. */
export const kubernetesManifest = (fields, attributes = '') =>
  `resource "kubernetes_manifest" "db" {\n  manifest = {\n${fields}  }\n${attributes}}\n`;

export const secretHead = 'apiVersion: v1\nkind: Secret\nmetadata: {name: db}\n';

export const lockedKubectl = (version, owner = 'alekc') => ({
  '.terraform.lock.hcl': `provider "registry.terraform.io/${owner}/kubectl" {\n  version = "${version}"\n}\n`,
});
