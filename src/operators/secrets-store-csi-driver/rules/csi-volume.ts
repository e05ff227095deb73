import { isCertain } from '../../../deploy/deployed';
import { lacks, textAt, valueAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import type { Problem, Rule } from '../../../rules/rule';
import { isSwitchedOn } from '../../../secrets/parts';
import type { Reader } from '../../../secrets/readers';
import type { Snapshot } from '../../../secrets/snapshot';

const usedLabel = 'secrets-store.csi.k8s.io/used';

export const csiVolume: Rule = {
  id: 'csi-volume',
  summary: "A pod's volume names a class in another namespace, or credentials that rotation cannot read",
  severity: 'warning',
  effect: 'fails',
  tree(snapshot, report, change) {
    const { graph } = snapshot;
    const readers = [...graph.readers.of(new Set(graph.namesOf('SecretProviderClass'))).values()].flat();
    for (const reader of readers) {
      if (reader.kind !== 'SecretProviderClass' || reader.guessed || !isCertain(reader.from)) continue;
      const found = graph.resolve(reader);
      const mounted = found.likeliest()[0]?.objects[0];
      // A class that the change takes away is for `reference-removed`.
      if (!mounted && change?.base.graph.resolve(reader).nodes().length) continue;
      const elsewhere = mounted ? undefined : found.nearMisses.find(({ differsIn }) => differsIn === 'namespace');
      const problem = mounted
        ? unlabelled(reader, mounted, snapshot)
        : elsewhere && outOfReach(reader, elsewhere.node.objects[0]);
      if (problem) report({ ...problem, subject: reader.from });
    }
  },
};

function outOfReach({ from, path }: Reader, providerClass: Resource): Problem | undefined {
  if (!isCertain(providerClass)) return undefined;
  if (providerClass.runs('>=0.0.12') === 'never') return undefined;
  return {
    site: from.siteOf(path),
    key: providerClass.name,
    message: `${from.title} mounts ${providerClass.title}, which the repository has only in another namespace. The driver looks in the pod's own, so the mount fails and the pod does not start.`,
    advice: "Put a copy of the class in the pod's namespace.",
    related: [{ site: providerClass.siteOf(['metadata', 'namespace']), message: 'The class is here.' }],
  };
}

const rotates = (providerClass: Resource): boolean =>
  isSwitchedOn(providerClass.installation, '--enable-secret-rotation') ||
  providerClass.installation.pins.some(({ values }) => valueAt(values, 'enableSecretRotation') === true);

function unlabelled(reader: Reader, providerClass: Resource, snapshot: Snapshot): Problem | undefined {
  const { from } = reader;
  if (!rotates(providerClass) || providerClass.runs('>=0.1.0 <1.6.0') !== 'always') return undefined;
  const path = [...reader.path.slice(0, -2), 'nodePublishSecretRef', 'name'];
  const secrets = snapshot.graph.resolve({ ...reader, kind: 'Secret', name: textAt(from.value, ...path) }).writers;
  const mayBeLabelled = secrets.some(
    (secret) =>
      !isCertain(secret.resource) ||
      secret.conduct.needsExisting ||
      !lacks(secret.stated('labels'), usedLabel) ||
      (secret.conduct.copiesLabels && !lacks(secret.resource.value, 'metadata', 'labels', usedLabel)),
  );
  const [secret] = secrets;
  if (!secret || mayBeLabelled) return undefined;
  return {
    site: from.siteOf(path),
    key: `${usedLabel} ${secret.name}`,
    message: `${secret.title} has no label \`${usedLabel}\`, so the driver cannot read it to rotate, and the volume of ${from.title} keeps its first values.`,
    advice: `Label the Secret \`${usedLabel}: "true"\`.`,
    related: [{ site: secret.nameSite, message: `${secret.resource.title} describes the Secret.` }],
  };
}
