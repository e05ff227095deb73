import { isSwitchedOn } from '../../../secrets/parts';
import { groupBy } from '../../../util/collections';
import { lacks, textAt, valueAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import type { Problem, Rule } from '../../../rules/rule';
import { type Use, usesOf } from '../../../secrets/readers';
import { closeness, namespaceOf } from '../../../rules/secrets/placement';
import { isCertain, isPatch } from '../../../deploy/deployed';
import { writersIn } from '../../../rules/secrets/writers';
import type { Snapshot } from '../../../secrets/snapshot';

const usedLabel = 'secrets-store.csi.k8s.io/used';

export const csiVolume: Rule = {
  id: 'csi-volume',
  summary: "A pod's volume names a class in another namespace, or credentials that rotation cannot read",
  severity: 'warning',
  effect: 'fails',
  tree(snapshot, report, change) {
    const classes = classesIn(snapshot);
    if (!classes.size) return;
    const earlier = change && classesIn(change.base);
    for (const [name, uses] of usesOf(new Set(classes.keys()), snapshot).uses) {
      for (const use of uses) {
        if (use.reference.kind !== 'SecretProviderClass' || use.reference.guessed || !isCertain(use.consumer)) continue;
        const near = classes.get(name)?.filter((each) => closeness(each, use.consumer) > 0) ?? [];
        const mounted = near.find((each) => mayBeInReach(each, use));
        // A class that the change takes away is for `reference-removed`.
        if (!mounted && earlier?.get(name)?.some((each) => namespaceOf(each) === use.namespace)) continue;
        const problem = mounted ? unlabelled(use, mounted, snapshot) : near[0] && outOfReach(use, near[0]);
        if (problem) report({ ...problem, subject: use.consumer });
      }
    }
  },
};

const classesIn = (snapshot: Snapshot) =>
  groupBy(
    snapshot.resourcesOf('secrets-store-csi-driver').filter((each) => each.name && !isPatch(each)),
    ({ name = '' }) => name,
  );

function mayBeInReach(providerClass: Resource, { namespace }: Use): boolean {
  const own = namespaceOf(providerClass);
  return !isCertain(providerClass) || typeof own !== 'string' || typeof namespace !== 'string' || own === namespace;
}

function outOfReach({ consumer, reference }: Use, providerClass: Resource): Problem | undefined {
  if (providerClass.runs('>=0.0.12') === 'never') return undefined;
  return {
    site: consumer.siteOf(reference.path),
    key: providerClass.name,
    message: `${consumer.title} mounts ${providerClass.title}, which the repository has only in another namespace. The driver looks in the pod's own, so the mount fails and the pod does not start.`,
    advice: "Put a copy of the class in the pod's namespace.",
    related: [{ site: providerClass.siteOf(['metadata', 'namespace']), message: 'The class is here.' }],
  };
}

const rotates = (providerClass: Resource): boolean =>
  isSwitchedOn(providerClass.installation, '--enable-secret-rotation') ||
  providerClass.installation.pins.some(({ values }) => valueAt(values, 'enableSecretRotation') === true);

function unlabelled(use: Use, providerClass: Resource, snapshot: Snapshot): Problem | undefined {
  const { consumer, reference, namespace } = use;
  if (!rotates(providerClass) || providerClass.runs('>=0.1.0 <1.6.0') !== 'always') return undefined;
  const path = [...reference.path.slice(0, -2), 'nodePublishSecretRef', 'name'];
  const secrets = writersIn(snapshot)
    .find(textAt(consumer.value, ...path), typeof namespace === 'string' ? namespace : undefined)
    .filter(({ resource }) => closeness(resource, consumer) > 0);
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
    site: consumer.siteOf(path),
    key: `${usedLabel} ${secret.name}`,
    message: `${secret.title} has no label \`${usedLabel}\`, so the driver cannot read it to rotate, and the volume of ${consumer.title} keeps its first values.`,
    advice: `Label the Secret \`${usedLabel}: "true"\`.`,
    related: [{ site: secret.nameSite, message: `${secret.resource.title} describes the Secret.` }],
  };
}
