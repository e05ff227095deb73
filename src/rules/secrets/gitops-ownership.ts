import { isPatch } from '../../deploy/deployed';
import type { GitOps } from '../../deploy/gitops/gitops';
import type { Snapshot } from '../../secrets/snapshot';
import { type Writer, writersOf } from '../../secrets/writer';
import type { Problem, Rule, Severity } from '../rule';
import { underArgoCd } from './ownership/argo-cd';
import { underApplySet, underFlux, underKubectl, underUnknownTool } from './ownership/other-tools';
import { remedyFor } from './ownership/remedy';
import type { OwnershipVerdict } from './ownership/verdict';

type Judge = (secret: Writer, snapshot: Snapshot) => OwnershipVerdict | undefined;

/** The other tools delete only what they applied themselves. */
const judges: Partial<Record<NonNullable<GitOps['tool']>, Judge>> = {
  argocd: underArgoCd,
  flux: underFlux,
  kubectl: underKubectl,
  applyset: underApplySet,
};

export const gitopsOwnership: Rule = {
  id: 'gitops-ownership',
  summary: "A generated Secret carries the deployment tool's tracking key, so the tool prunes it or stays out of sync",
  severity: 'error',
  effect: 'deleted',
  resource(resource, report, snapshot) {
    const { tool } = resource.target.gitops;
    const judge = tool ? judges[tool] : underUnknownTool;
    if (!judge || isPatch(resource)) return;
    for (const secret of writersOf(resource)) {
      const verdict = secret.conduct.applied || secret.conduct.undecided ? undefined : judge(secret, snapshot);
      const severity = verdict && severityOf(secret, verdict);
      if (verdict && severity) report({ ...problemOf(secret, verdict), severity });
    }
  },
};

function severityOf({ resource }: Writer, { severity, exposure }: OwnershipVerdict): Severity | undefined {
  // Nothing points to the old releases that have the problem, so it is only worth a note where it would be grave.
  if (exposure.isPast && !resource.installation.known) return severity === 'error' ? 'notice' : undefined;
  return severity === 'error' && (exposure.doubt || resource.partial || exposure.certainty !== 'always')
    ? 'warning'
    : severity;
}

function problemOf(secret: Writer, verdict: OwnershipVerdict): Problem {
  const { resource, conduct } = secret;
  const { exposure, marker, outcome, effect, inGit } = verdict;
  const { stated, doubt, certainty } = exposure;
  const { operator, installation, target } = resource;
  const { sites, tool } = target.gitops;

  const unowned = !tool || tool === 'argocd' ? ', and has no owner' : '';
  const route = stated ? `gets \`${stated.key}\`, ${marker}, from` : `inherits ${marker} from`;
  const conditions = [
    doubt && `This holds if ${doubt}.`,
    certainty === 'sometimes' &&
      `It depends on the release of ${operator.title}: set \`operators.${operator.id}\` in the config.`,
  ];
  const consequence = [outcome, ...conditions].filter(Boolean).join(' ');
  const byRelease = [conduct.copiesLabels, conduct.owned].some((when) => typeof when === 'string');
  const places = [
    ...(byRelease ? installation.pins : []).map(({ site }) => ({ site, message: `${operator.title} is pinned here.` })),
    { site: inGit?.nameSite, message: 'The Secret is also in Git.' },
    { site: sites?.application, message: 'The sync policy is set here.' },
    { site: sites?.tracking, message: 'This decides how Argo CD tracks its objects.' },
  ];
  return {
    site: stated ? resource.siteOf(stated.path, 'key') : secret.nameSite,
    key: `${secret.name ?? ''}\0${effect}`,
    effect,
    message: `${secret.name ? secret.title : 'The Secret'} ${route} ${resource.title}${unowned}. ${consequence}`,
    cause: `The Secret ${route} its ${resource.kind}${unowned}. ${consequence}`,
    related: places.flatMap(({ site, message }) => (site ? { site, message } : [])),
    ...remedyFor(secret, verdict),
  };
}
