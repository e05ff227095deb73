import { type Deployed, isPatch } from '../../deploy/deployed';
import { differs } from '../../manifests/difference';
import { isPlainName } from '../../manifests/field-names';
import { isList, isMapping, lacks, listAt, mayGrow, type Path, textAt, Unknown, valueAt } from '../../manifests/value';
import { Resource } from '../../releases/resource';
import { matchesOf } from '../../secrets/parts';
import { branchesOf, type Reader } from '../../secrets/readers';
import { type Spot, spotsIn } from '../../secrets/references';
import { writersOf } from '../../secrets/writer';
import type { Problem, Rule } from '../rule';

export const referenceMisplaced: Rule = {
  id: 'reference-misplaced',
  summary: 'A reference to a Secret stands in a field that cannot hold it',
  severity: 'error',
  effect: 'fails',
  referrer({ from, readers }, report) {
    if (from instanceof Resource) return;
    const problems = [from, ...branchesOf(from)].flatMap((object) =>
      spotsIn(object).flatMap((spot) =>
        [inWrongField, inWrongShape, withoutVolume, unexpanded].flatMap((find) => find(spot, object)),
      ),
    );
    for (const problem of [...problems, ...readers.flatMap(withNamespaceInName)]) report({ ...problem, subject: from });
  },
  resource(resource, report) {
    for (const writer of writersOf(resource)) {
      const { metadata } = writer.output;
      // https://github.com/stakater/Reloader#usage
      if (!metadata || textAt(writer.stated('annotations'), reloadAnnotation) === undefined) continue;
      report({
        site: resource.siteOf([...writer.pathOf(metadata), 'annotations', reloadAnnotation], 'key'),
        severity: 'notice',
        effect: 'advice',
        message: `Reloader reads \`${reloadAnnotation}\` from workloads only. On ${writer.title} it restarts nothing.`,
        advice: 'Move the annotation to the workload that uses the Secret.',
      });
    }
  },
};

const reloadAnnotation = 'secret.reloader.stakater.com/reload';

/** A field that a mapping does not have, though one nearby does. */
interface Slip {
  /** Matches the path of the mapping with `*` for each index, after the object's API group and kind. */
  readonly at: RegExp;
  readonly fields: readonly string[];
  /** Where it belongs, from that mapping. */
  readonly to?: Path;
  readonly advice?: string;
  /** The Secret is still found if the field is dropped. */
  readonly isExtra?: boolean;
}

const container = String.raw`\.(?:initC|c)ontainers\.\*`;
const inPod = (rest: string) => new RegExp(`${rest}$`);

// biome-ignore format: one line for each slip
const slips: readonly Slip[] = [
  { at: inPod(`${container}.env..`), fields: ['secretKeyRef', 'secretRef'], to: ['valueFrom', 'secretKeyRef'] },
  { at: inPod(`${container}.env...valueFrom`), fields: ['secretRef', 'secret'], to: ['secretKeyRef'] },
  { at: inPod(`${container}.env...valueFrom.secretKeyRef`), fields: ['secretName'], to: ['name'] },
  { at: inPod(`${container}.env...valueFrom.secretKeyRef`), fields: ['secretKey'], to: ['key'] },
  { at: inPod(`${container}.envFrom..`), fields: ['secretKeyRef', 'secret', 'secretName'], advice: 'Write `secretRef: { name: … }`.' },
  { at: inPod(`${container}.envFrom...secretRef`), fields: ['secretName'], to: ['name'] },
  { at: inPod(`${container}.envFrom...secretRef`), fields: ['key'], isExtra: true, advice: 'Use `env` and `secretKeyRef` to take one key.' },
  { at: inPod(`${container}.env(?:From...secretRef|...valueFrom.secretKeyRef)`), fields: ['namespace'], isExtra: true, advice: 'A pod reads Secrets of its own namespace only. Write the Secret there.' },
  { at: inPod(container), fields: ['imagePullSecrets'], advice: 'Move it to the pod spec, beside `containers`.' },
  { at: inPod(container), fields: ['secretRef', 'secretKeyRef'], advice: 'Move it into an item of `envFrom` or `env`.' },
  { at: inPod('spec.volumes..'), fields: ['secretName'], to: ['secret', 'secretName'] },
  { at: inPod('spec.volumes...secret'), fields: ['name'], to: ['secretName'] },
  { at: inPod('spec.volumes...secret'), fields: ['key'], isExtra: true, advice: 'Pick a key with `items: [{ key: …, path: … }]`.' },
  { at: inPod('spec.volumes...projected.sources...secret'), fields: ['secretName'], to: ['name'] },
  { at: inPod('spec.imagePullSecrets..'), fields: ['secretName'], to: ['name'] },
  { at: /^helm\.toolkit\.fluxcd\.io HelmRelease\.spec$/, fields: ['valueFileSecrets'], advice: 'That is a field of Flux 1. Write `valuesFrom: [{ kind: Secret, name: … }]`.' },
  { at: /^helm\.toolkit\.fluxcd\.io HelmRelease\.spec\.valuesFrom\.\*$/, fields: ['secretKeyRef', 'secretRef'], advice: 'Write `kind: Secret`, `name` and `valuesKey` in the item itself.' },
  { at: /^helm\.toolkit\.fluxcd\.io HelmRelease\.spec\.valuesFrom\.\*$/, fields: ['key'], to: ['valuesKey'] },
  { at: /^helm\.toolkit\.fluxcd\.io HelmRelease(?:\.spec\.chart(?:\.spec)?)?$/, fields: ['valuesFrom'], advice: 'Move it directly under `spec`.' },
  { at: /^gateway\.envoyproxy\.io SecurityPolicy\.spec\.oidc\.client(?:Secret|IDRef)$/, fields: ['key'], advice: 'Remove it. The keys are always `client-id` and `client-secret`.' },
];

const slipFields = new Set(slips.flatMap(({ fields }) => fields));

function inWrongField({ value, path, isKnown, inValues }: Spot, from: Deployed): Problem[] {
  // In chart values any layout may be right, but an empty `valueFrom` shows that the indentation slipped.
  if (inValues) {
    const hasSlipped = value.valueFrom === null && isMapping(value.secretKeyRef);
    return hasSlipped && slips[0] ? [problemOf(slips[0], 'secretKeyRef', path, from)] : [];
  }
  const fields = Object.keys(value).filter((field) => slipFields.has(field) && value[field] !== null);
  if (!fields.length) return [];
  const place = [`${from.group} ${from.kind}`, ...path.map((step) => (typeof step === 'number' ? '*' : step))].join(
    '.',
  );
  return slips
    .filter(({ at }) => (isKnown || at.source.startsWith('^')) && at.test(place))
    .flatMap((slip) =>
      fields.filter((field) => slip.fields.includes(field)).map((field) => problemOf(slip, field, path, from)),
    );
}

function problemOf({ to, advice, isExtra }: Slip, field: string, path: Path, from: Deployed): Problem {
  const site = from.siteOf([...path, field], 'key');
  const moved = to && [...site.path.slice(0, -1), ...to];
  const outcome = isExtra ? 'the field is dropped' : 'the Secret is never read';
  return {
    site,
    key: field,
    severity: isExtra || !(from.kind === '' || isBuiltIn(from)) ? 'warning' : 'error',
    message: `\`${field}\` is not a field in this place${from.kind && ` of ${from.title}`}. The manifest is refused, or ${outcome}.`,
    advice: advice ?? `Write it as \`${to?.join('.')}\`.`,
    fix:
      moved && lacks(site.document.value, ...moved)
        ? {
            safety: 'review',
            description: `Moves \`${field}\` to \`${to.join('.')}\`.`,
            edits: [{ op: 'move', site, to: moved }],
          }
        : undefined,
  };
}

/** A bare name where Kubernetes and Flux want `{ name: … }`, or a `secretKeyRef` that names no key. */
function inWrongShape({ value, path, isKnown }: Spot, from: Deployed): Problem[] {
  if (!isKnown || !isBuiltIn(from) || from.group === 'argoproj.io' || from.group === 'helm.fluxcd.io') return [];
  const selectors = [['secretRef'], ['secretKeyRef'], ['imagePullSecrets', '*']].flatMap((field) =>
    matchesOf(value, field),
  );
  return selectors.flatMap(({ path: below, value: selector }): Problem[] => {
    const site = from.siteOf([...path, ...below]);
    const refusal = `so the API server refuses ${from.title}.`;
    if (typeof selector === 'string') {
      const message = `\`${below[0]}\` takes a mapping here and not text, ${refusal}`;
      return [{ site, effect: 'refused', message, advice: 'Write the name as `{ name: … }`.' }];
    }
    const isWhole = !from.partial && from.document.form === 'plain' && path.at(-1) === 'valueFrom';
    if (below[0] !== 'secretKeyRef' || !isWhole || !lacks(selector, 'key') || !lacks(selector, 'secretKey')) return [];
    return [
      {
        site,
        effect: 'refused',
        message: `This \`secretKeyRef\` has no \`key\`, ${refusal}`,
        advice: 'Name the key to read.',
      },
    ];
  });
}

/** A custom resource that looks like a pod may have fields of its own. */
const isBuiltIn = ({ group }: Deployed): boolean => /^(?:|apps|batch|argoproj\.io|.*\.fluxcd\.io)$/.test(group);

function withNamespaceInName({ from, kind, name, path, guessed }: Reader): Problem[] {
  if (guessed || kind !== 'Secret' || typeof name !== 'string' || !/^[a-z\d-]+\/[a-z\d.-]+$/.test(name)) return [];
  return [
    {
      site: from.siteOf(path),
      // Some ingress controllers take this form, where the API server lets it through.
      severity: 'warning',
      message: `${from.title} names a Secret as \`namespace/name\`. This field takes a bare name, of a Secret in the object's own namespace.`,
      advice: 'Write the Secret into this namespace, or copy it there, and give its name alone.',
    },
  ];
}

const looksSecret = /secret|cred|tls|cert|token|password/i;

function withoutVolume({ value: pod, path, isKnown }: Spot, from: Deployed): Problem[] {
  if (!isKnown || !isList(pod.containers) || !/^(?:|apps|batch)$/.test(from.group) || from.partial || isPatch(from))
    return [];
  const claims = valueAt(from.value.spec, 'volumeClaimTemplates');
  const volumes = [
    ...listAt(pod.volumes).map((each) => valueAt(each, 'name')),
    ...listAt(claims).map((each) => valueAt(each, 'metadata', 'name')),
  ];
  const isOpenEnded =
    mayGrow(pod) ||
    mayGrow(pod.volumes) ||
    mayGrow(claims) ||
    (from.document.form === 'helm' && from.document.file.text.includes('{{'));
  const mounts = isOpenEnded ? [] : matchesOf(pod, ['*', '*', 'volumeMounts', '*']);
  return mounts.flatMap(({ path: below, value: mount }): Problem[] => {
    const name = textAt(mount, 'name');
    if (!name || !looksSecret.test(`${name} ${textAt(mount, 'mountPath')}`)) return [];
    if (volumes.some((volume) => volume === undefined || differs(volume, name) !== 'always')) return [];
    return [
      {
        site: from.siteOf([...path, ...below, 'name']),
        key: name,
        // A webhook may add a volume to a Pod before it is validated.
        severity: from.kind === 'Pod' ? 'warning' : 'error',
        effect: 'refused',
        message: `${from.title} mounts ${isPlainName(name) ? `\`${name}\`` : 'a volume'}, and has no volume of that name, so the API server refuses it.`,
        advice: 'Add the volume under `volumes`, or correct the name.',
      },
    ];
  });
}

/** `$NAME` for `$(NAME)`, in a container or in the values that stand for one. */
function unexpanded({ value: { env, command, args, extraArgs }, path }: Spot, from: Deployed): Problem[] {
  // A shell would expand it.
  if (command !== undefined || listAt(args).includes('-c')) return [];
  const names = listAt(env).flatMap(
    (each) => (valueAt(each, 'valueFrom', 'secretKeyRef') && textAt(each, 'name')) || [],
  );
  return matchesOf({ args: args ?? null, extraArgs: extraArgs ?? null }, ['*', '*']).flatMap(
    ({ path: below, value }): Problem[] => {
      const word = value instanceof Unknown ? value.text : value;
      const name = typeof word === 'string' ? /^--?[\w.-]+=\$(\w+)$/.exec(word)?.[1] : undefined;
      if (!name || !names.includes(name)) return [];
      return [
        {
          site: from.siteOf([...path, ...below]),
          key: name,
          severity: 'warning',
          effect: 'wrong',
          message: `Kubernetes expands \`$(${name})\` in arguments, but not \`$${name}\`, so the program gets that text and not the value from the Secret.`,
          advice: `Write \`$(${name})\`.`,
        },
      ];
    },
  );
}
