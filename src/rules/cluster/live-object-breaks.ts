import { isDeepStrictEqual } from 'node:util';
import type { Candidate } from '../../releases/definitions';
import { Manifest, splitApiVersion } from '../../manifests/manifest';
import { listAt, type Path, textAt, valueAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import { versionNamed } from '../../schema/crd';
import type { KindDefinition } from '../../schema/definition';
import { schemaAt } from '../../schema/structure';
import { violationsOf } from '../../schema/validate';
import type { Violation } from '../../schema/violation';
import { authorityOf, serves } from '../crds/served';
import type { Problem, Rule } from '../rule';
import { anchorOf, isDerived, kubectlTarget, liveIn, liveTitleOf } from './live';
import { storedValuesIn } from './stored-value-unsupported';

type Breakage = Pick<Problem, 'severity'> & { readonly cause: string };

export const liveObjectBreaks: Rule = {
  id: 'live-object-breaks',
  summary: 'A live object that is not in Git does not fit the CRD that will be installed',
  severity: 'error',
  effect: 'fails',
  tree(snapshot, report) {
    const live = liveIn(snapshot);
    if (!live) return;
    for (const object of live.resources) {
      const candidates = snapshot.definitions.candidatesFor(object);
      const source = candidates[0]?.source;
      if (source === 'cluster' || !(object.installation.known || source === 'supplied')) continue;
      if (live.manifestsOf(object).length || isDerived(object)) continue;
      const installed = live.crds.find(({ sample }) => sample.kind === object.kind && sample.group === object.group);
      const breakages = candidates.flatMap(
        (candidate) => breakageUnder(candidate, object, installed?.definition) ?? [],
      );
      const [first] = breakages;
      if (!first) continue;
      report({
        subject: object,
        site: anchorOf(object, snapshot),
        key: liveTitleOf(object),
        severity: breakages.length === candidates.length ? first.severity : 'warning',
        cause: `${first.cause} These live objects are not in Git.`,
        message: `${liveTitleOf(object)} is in the cluster but not in Git. ${first.cause}`,
        advice: 'Mend it where it comes from, or delete it, before the upgrade.',
        command: `kubectl get ${kubectlTarget(object)} -o yaml`,
      });
    }
  },
};

function breakageUnder(
  candidate: Candidate,
  object: Resource,
  installed: KindDefinition | undefined,
): Breakage | undefined {
  const { definition, source } = candidate;
  const authority = authorityOf(object, candidate);
  if (!definition)
    return { severity: source === 'nearest' ? 'warning' : 'error', cause: `${authority} has no ${object.kind}.` };

  const misfit = misfitsOf(object, definition, installed).at(0);
  if (misfit) {
    const isLost = misfit.type === 'unknown-field';
    const outcome = isLost
      ? 'The operator will no longer see that field.'
      : 'The operator may reject it, and so may the API server at the next change.';
    return {
      severity: isLost && source !== 'nearest' && installed ? 'error' : 'warning',
      cause: `${authority} does not take it: ${misfit.message}. ${outcome}`,
    };
  }

  const unserved = listAt(object.value, 'metadata', 'managedFields')
    .flatMap((entry) => textAt(entry, 'apiVersion') ?? [])
    .find((apiVersion) => !serves(candidate, splitApiVersion(apiVersion)[1]));
  if (!unserved) return undefined;
  return {
    severity: 'warning',
    cause: `${authority} does not serve \`${unserved}\`, as which it was last applied, so whatever applies it will be refused.`,
  };
}

/** What the new CRD refuses of the object as the operator will read it. */
function misfitsOf(object: Resource, target: KindDefinition, installed: KindDefinition | undefined): Violation[] {
  const listed = versionNamed(target, object.version);
  if (!listed) return [];
  // A version that is still listed but not served has the same layout as the one that replaces it.
  const version = listed.served ? listed : target.versions.find(({ storage }) => storage);
  const value = {
    ...object.value,
    apiVersion: `${object.group}/${version?.name}`,
    metadata: { name: object.name ?? '' },
  };
  const schema = versionNamed(installed, object.version)?.schema;
  const isDefault = (path: Path) => isDeepStrictEqual(valueAt(value, ...path), schemaAt(schema, path)?.default);
  const isStoredValue = (path: Path) => storedValuesIn(object).some(({ field }) => isDeepStrictEqual(field, path));
  return violationsOf(new Manifest(object.document, value), target)
    .filter(
      ({ refused, type, path }) => refused && !(type === 'unknown-field' && isDefault(path)) && !isStoredValue(path),
    )
    .sort((a, b) => Number(b.type === 'unknown-field') - Number(a.type === 'unknown-field'));
}
