import type { Deployed } from '../../deploy/deployed';
import { isMapping, lacks, type Path } from '../../manifests/value';
import { matchesOf } from '../../secrets/parts';
import type { Spot } from '../../secrets/references';
import { groupBy } from '../../util/collections';
import type { Problem } from '../rule';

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

const slipsByField = groupBy(
  slips.flatMap((slip) => slip.fields.map((field) => ({ slip, field }))),
  ({ field }) => field,
);

export function inWrongField({ value, path, isKnown, inValues }: Spot, from: Deployed): Problem[] {
  // In chart values any layout may be right, but an empty `valueFrom` shows that the indentation slipped.
  if (inValues) {
    const hasSlipped = value.valueFrom === null && isMapping(value.secretKeyRef);
    return hasSlipped && slips[0] ? [problemOf(slips[0], 'secretKeyRef', path, from)] : [];
  }
  const problems: Problem[] = [];
  let place: string | undefined;
  for (const field in value) {
    const near = value[field] === null ? undefined : slipsByField.get(field);
    if (!near) continue;
    place ??= path.reduce<string>(
      (above, step) => `${above}.${typeof step === 'number' ? '*' : step}`,
      `${from.group} ${from.kind}`,
    );
    for (const { slip } of near)
      if (slip.at.test(place) && (isKnown || slip.at.source.startsWith('^')))
        problems.push(problemOf(slip, field, path, from));
  }
  return problems;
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
export function inWrongShape({ value, path, isKnown }: Spot, from: Deployed): Problem[] {
  if ((value.secretRef ?? value.secretKeyRef ?? value.imagePullSecrets) == null) return [];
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
