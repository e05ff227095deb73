import { fieldName, isMapping, lacks, type Path, valueAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { isFilled, omits } from '../../../rules/fields';
import type { Rule } from '../../../rules/rule';
import { runsDirect } from '../controller';

interface FieldFault {
  readonly path: Path;
  /** Completes "SecretManagerSecret db ...". */
  readonly what: string;
  readonly advice: string;
}

const replicationKinds = ['automatic', 'auto', 'userManaged'];

export const kccTerraformFields: Rule = {
  id: 'kcc-terraform-fields',
  summary: 'A Secret Manager resource passes the CRD, but not the checks of the Terraform controller',
  severity: 'error',
  effect: 'fails',
  resource(resource, report, snapshot) {
    const faults = resource.kind === 'SecretManagerSecret' ? secretFaults(resource) : versionFaults(resource);
    for (const { path, what, advice } of faults) {
      if (runsDirect(resource, snapshot) !== 'never') return;
      if (snapshot.validator.isInvalidAt(resource, ...path)) continue;
      report({
        site: resource.siteOf(path, 'key'),
        message: `${resource.title} ${what}. The Terraform controller, which runs it, rejects that, so it never becomes ready.`,
        advice,
        key: fieldName(path),
      });
    }
  },
};

const missing = (path: Path, because = ''): FieldFault => ({
  path,
  what: `has ${because}no \`${fieldName(path)}\``,
  advice: `Set \`${fieldName(path)}\`.`,
});

function* secretFaults(resource: Resource): Generator<FieldFault> {
  const { value, partial } = resource;
  const path = ['spec', 'replication'];
  const replication = valueAt(value, ...path);
  const chosen = replicationKinds.filter((kind) => valueAt(replication, kind));
  const isOff = (kind: string) => lacks(replication, kind) || valueAt(replication, kind) === false;
  const advice = 'Set exactly one of `auto`, `automatic` and `userManaged` under `spec.replication`.';
  if (chosen.length > 1) yield { path, what: 'has more than one kind of replication', advice };
  else if (omits(resource, ...path) || (!partial && isMapping(replication) && replicationKinds.every(isOff))) {
    yield { path, what: 'has no kind of replication', advice };
  }

  if (!isFilled(value, 'spec', 'rotation')) return;
  if (omits(resource, 'spec', 'topics')) yield missing(['spec', 'topics'], '`rotation` but ');
  // A time with no period is one notification.
  if (omits(resource, 'spec', 'rotation', 'nextRotationTime')) yield missing(['spec', 'rotation', 'nextRotationTime']);
}

function* versionFaults(resource: Resource): Generator<FieldFault> {
  for (const field of ['secretRef', 'secretData']) if (omits(resource, 'spec', field)) yield missing(['spec', field]);
}
