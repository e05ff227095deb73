import { chartLabelKey, defaultLabelKey } from '../../../deploy/gitops/argocd-settings';
import type { GitOps } from '../../../deploy/gitops/gitops';
import type { Sources } from '../../../manifests/sources';
import { listAt, type Path, textAt, Unknown, valueAt } from '../../../manifests/value';
import type { When } from '../../../secrets/behaviour';
import { holdsIn, type Writer } from '../../../secrets/writer';
import type { Certainty } from '../../../util/certainty';
import { helperSetsReleaseName } from './helper-labels';

export const trackingId = 'argocd.argoproj.io/tracking-id';

/** The labels that Argo CD may track by, the likeliest first. */
export const trackingLabelsOf = ({ instanceLabelKey }: GitOps): string[] =>
  instanceLabelKey ? [instanceLabelKey] : [defaultLabelKey, chartLabelKey];

/** How a tool's tracking key gets onto a Secret. */
export interface Exposure {
  /** The key, when the manifest spells it out for the Secret. Otherwise it is copied from the live resource. */
  readonly stated?: { readonly key: string; readonly path: Path; readonly viaHelper?: boolean };
  /** Why the key may not be one that the tool acts on, to complete "if ...". */
  readonly doubt?: string;
  readonly certainty: Certainty;
  /** It takes an older release than the newest that may run. */
  readonly isPast?: boolean;
}

/** In which of the releases that may run `when` holds and `unless` does not. */
export function exposureIn(secret: Writer, when: When | undefined, unless?: When): Exposure | undefined {
  const [holds, spared] = [secret.certainly(when), secret.certainly(unless)];
  if (holds === 'never' || spared === 'always') return undefined;
  if (holds === 'always' && spared === 'never') return { certainty: 'always' };
  const atRisk = secret.resource.installation.releases.map((each) => holdsIn(each, when) && !holdsIn(each, unless));
  return atRisk.includes(true) ? { certainty: 'sometimes', isPast: !atRisk.at(-1) } : undefined;
}

/** A tracking label counts when its value is the name of an Application. */
export function statedLabel(secret: Writer, sources: Sources): Omit<Exposure, 'certainty'> | undefined {
  const labels = secret.stated('labels');
  const { metadata } = secret.output;
  if (labels == null || !metadata) return undefined;
  const { gitops } = secret.resource.target;
  const path = [...secret.pathOf(metadata), 'labels'];
  const keys = trackingLabelsOf(gitops);
  for (const key of keys) {
    const value = valueAt(labels, key);
    const viaHelper = value === undefined && helperSetsReleaseName(secret.resource, path, key, sources);
    const isReleaseName =
      viaHelper || (value instanceof Unknown && /^\W*\.Release\.Name(?:\s*\|\s*quote)?\W*$/.test(value.text));
    const name = isReleaseName ? releaseNameOf(gitops) : value;
    if (name === undefined && !isReleaseName) continue;
    const isOwn = name === undefined || name === gitops.application;
    if (!isOwn && typeof name === 'string' && gitops.applications?.size && !gitops.applications.has(name)) continue;
    const keyDoubt = key === keys[0] ? undefined : 'that is the label key of Argo CD (`gitops.instanceLabelKey`)';
    const doubt = isOwn ? keyDoubt : 'an Application of that name prunes';
    return { stated: { key, path: viaHelper ? path : [...path, key], viaHelper }, doubt };
  }
  return undefined;
}

export function statedTrackingId(secret: Writer): Omit<Exposure, 'certainty'> | undefined {
  const { metadata } = secret.output;
  if (!metadata || valueAt(secret.stated('annotations'), trackingId) == null) return undefined;
  return { stated: { key: trackingId, path: [...secret.pathOf(metadata), 'annotations', trackingId] } };
}

/** Undefined for the default, which is the Application's own name. */
function releaseNameOf({ sites }: GitOps): string | undefined {
  const site = sites?.application;
  const root = site && 'document' in site ? site.document.value : undefined;
  const spec = valueAt(root, 'spec', 'template', 'spec') ?? valueAt(root, 'spec');
  return [valueAt(spec, 'source'), ...listAt(spec, 'sources')]
    .map((source) => textAt(source, 'helm', 'releaseName'))
    .find(Boolean);
}
