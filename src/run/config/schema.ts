import { customOperatorSchema } from '../../operators/custom';
import { project } from '../../util/project';
import { severities } from '../../rules/rule';

const object = (properties: object, description?: string, required?: string[]) => ({
  type: 'object',
  description,
  properties,
  required,
  additionalProperties: false,
});
const text = (description: string) => ({ type: 'string', minLength: 1, description });
const flag = (description: string) => ({ type: 'boolean', description });
const list = (items: object, description: string) => ({ type: 'array', items, description });
const paths = (description: string) => list({ type: 'string', minLength: 1 }, description);

const deployment = {
  operators: {
    type: 'object',
    description: 'By operator id, the release that runs. It wins over pins in the repository.',
    additionalProperties: text("The operator's own version, such as 0.17.0, or a semver range."),
  },
  gitops: object(
    {
      tool: {
        enum: ['argocd', 'flux', 'helm', 'kapp', 'kubectl', 'applyset', 'terraform'],
        description: 'What applies the manifests.',
      },
      version: text("Argo CD's version, or that of Flux's kustomize-controller."),
      trackingMethod: {
        enum: ['label', 'annotation', 'annotation+label'],
        description: "Argo CD's resource tracking method.",
      },
      instanceLabelKey: text("Argo CD's tracking label."),
      prune: flag('Whether the tool deletes what is not in Git.'),
      selfHeal: flag('Whether Argo CD syncs again without a new commit.'),
      serverSideApply: flag('Whether the tool applies on the server side.'),
      selector: text('The label selector of kubectl apply --prune.'),
    },
    'How manifests reach the cluster. Each setting wins over what the repository shows.',
  ),
};

/** Published as config.schema.json. */
export const configSchema = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: `${project.name} config`,
  ...object({
    version: { enum: [1], description: 'The version of this format. 1 when left out.' },
    extends: text('A shared config file that this one adds to, as a path from this file.'),
    requireReason: flag('A suppression comment counts only with a reason after two dashes.'),
    ...deployment,
    environments: list(
      object(
        {
          name: text('A name for this environment.'),
          paths: paths("Globs or directories, matched against a resource's file and its overlays."),
          ...deployment,
        },
        undefined,
        ['paths'],
      ),
      'Releases and GitOps settings for some paths. They win over the top-level ones.',
    ),
    ignore: paths('Globs or directories that are not read at all.'),
    rules: {
      type: 'object',
      description: 'By rule id, its severity.',
      additionalProperties: { enum: [...severities, 'off'] },
    },
    madeElsewhere: list(
      object(
        {
          name: text('Its name, or a glob.'),
          namespace: text('Its namespace, or a glob. Any when left out.'),
          kind: text('Secret when left out. Or a kind of store or issuer, such as ClusterIssuer.'),
          keys: list({ type: 'string', minLength: 1 }, 'All of its keys, to check what reads them.'),
        },
        undefined,
        ['name'],
      ),
      'Secrets, stores and issuers that exist in the cluster without a manifest in this repository.',
    ),
    customOperators: list(customOperatorSchema, 'Operators that are not built in, for the shared rules.'),
    charts: list(
      object({ path: text("The chart's directory."), values: paths('Its values files, in order.') }, undefined, [
        'path',
      ]),
      'The values that --render gives to local charts.',
    ),
  }),
};
