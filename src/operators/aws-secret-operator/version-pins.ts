import { keysNeededBy } from '../../secrets/parts';
import { below } from '../../manifests/document';
import type { Fix } from '../../manifests/edit';
import { mappingAt, type Path, textAt, valueAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import { isBlank, isFilled, isFilledInLater } from '../../rules/fields';
import type { Problem, Reporter } from '../../rules/rule';
import { isPlaceholder } from '../../rules/secrets/credentials';
import { isPatch } from '../../deploy/deployed';
import { isMovingLabel, type VersionPins } from '../../rules/versions/version-pins';
import { code } from '../../schema/describe';
import type { Snapshot } from '../../secrets/snapshot';
import { storeAnswersOf } from '../../stores/store-answers';
import { listed, shellWord } from '../../util/words';
import { followsCurrent, ids, referenceIn, type Source, sources } from './sources';

export const versionPins: VersionPins = {
  missing(resource, report, snapshot) {
    const named = sources.filter((source) => !isBlank(resource.value, ...referenceIn(source)));
    const judged = named.length
      ? named
      : [sources.find((each) => isFilled(resource.value, 'spec', each)) ?? sources[0]];
    const absentIds = judged.map((source) => ids.filter((id) => isAbsent(resource, [...referenceIn(source), id])));
    const hasOtherSource = absentIds.some((absent) => !absent.length);
    judged.forEach((source, index) => {
      const absent = absentIds[index] ?? [];
      if (resource.runs(followsCurrent) === 'always') judgeOldRelease(resource, source, absent, report);
      else if (absent.length) {
        const problem = skippedSource(resource, source, absent, hasOtherSource);
        report({ ...problem, fix: problem.fix ?? pinningCurrent(resource, source, snapshot) });
      }
    });
  },
  invalid(resource, report) {
    for (const source of sources) {
      const path = [...referenceIn(source), 'versionId'];
      const version = textAt(resource.value, ...path) ?? '';
      const isLabel = isMovingLabel(version);
      // An id that the caller chose can be any text of 32 characters or more.
      if (!isLabel && (version.length >= 32 || !isPlaceholder(version) || isFilledInLater(version))) continue;
      report({
        site: resource.siteOf(path),
        message: `The \`versionId\` of ${resource.title} is a ${isLabel ? 'staging label' : 'placeholder'}. AWS finds no such version, so the Secret is not created, or keeps its old values.`,
        ...howToFindId(resource, source),
        key: source,
        severity: isLabel && !resource.partial ? 'error' : 'warning',
      });
    }
  },
};

function howToFindId(resource: Resource, source: Source): Pick<Problem, 'advice' | 'command'> {
  const secretId = textAt(resource.value, ...referenceIn(source), 'secretId') || 'SECRET_ID';
  return {
    advice: 'Set both `secretId` and `versionId`. The command lists the version ids: take the one staged `AWSCURRENT`.',
    command: `aws secretsmanager describe-secret --secret-id ${shellWord(secretId)} --query VersionIdsToStages`,
  };
}

/** A patch leaves out what it does not change, so there only an id that it empties counts. */
const isAbsent = (resource: Resource, path: Path): boolean =>
  isPatch(resource) && !resource.unlisted ? valueAt(resource.value, ...path) === '' : isBlank(resource.value, ...path);

function judgeOldRelease(resource: Resource, source: Source, absent: readonly string[], report: Reporter): void {
  if (source !== 'stringDataFrom' || !absent.includes('secretId')) return;
  report({
    site: resource.siteOf([...referenceIn(source), 'secretId']),
    message: `${resource.title} has no \`secretId\`, so the call to AWS fails and no Secret is written.`,
    advice: 'Set `secretId` to the name or ARN of the secret.',
    key: source,
    severity: 'warning',
    effect: 'fails',
  });
}

function skippedSource(
  resource: Resource,
  source: Source,
  absent: readonly string[],
  hasOtherSource: boolean,
): Problem {
  const reference = referenceIn(source);
  const isRefused = !hasOtherSource && keysNeededBy.has(textAt(resource.value, 'spec', 'type') ?? '');
  let outcome = 'writes an empty Secret, over the existing one if there is one';
  if (hasOtherSource) outcome = 'its keys are left out of the Secret';
  if (isRefused)
    outcome = 'the empty Secret that it tries to write is not valid for its type, so none is created or updated';
  const names = listed(absent.map(code), 'or');
  return {
    site: resource.siteOf([...reference, absent[0] ?? 'versionId']),
    message:
      `${resource.title} has no ${names} under \`${source}\`. ` +
      `From 0.3.4 aws-secret-operator skips such a source without an error, and ${outcome}.`,
    ...howToFindId(resource, source),
    key: source,
    severity: resource.partial && !resource.unlisted ? 'warning' : 'error',
    effect: isRefused ? 'fails' : 'wrong',
    fix: respelling(resource, reference, absent),
  };
}

/** Renames `versionID` or `version_id`, when that is all that is wrong. */
function respelling(resource: Resource, reference: Path, absent: readonly string[]): Fix | undefined {
  const written = mappingAt(resource.value, ...reference);
  const edits = absent.flatMap((id) => {
    const key = Object.keys(written).find((each) => each.replace(/[-_]/g, '').toLowerCase() === id.toLowerCase());
    if (!key || id in written) return [];
    const site = resource.siteOf([...reference, key]);
    return { op: 'move', site, to: [...site.path.slice(0, -1), id] } as const;
  });
  return edits.length === absent.length
    ? { safety: 'review', description: 'Corrects the spelling, so that the operator reads this version.', edits }
    : undefined;
}

/** Only `--store` can tell which version is current. */
function pinningCurrent(resource: Resource, source: Source, snapshot: Snapshot): Fix | undefined {
  const answers = storeAnswersOf(snapshot).byResource.get(resource);
  const secretId = textAt(resource.value, ...referenceIn(source), 'secretId');
  const current = answers?.find(({ secret }) => secret.key === secretId)?.status.current;
  if (!current) return undefined;
  const site = below(resource.siteOf(referenceIn(source)), 'versionId');
  const description = 'Pins the version that is current in AWS. Check that it is the one you want.';
  return { safety: 'review', description, edits: [{ op: 'set', site, value: current }] };
}
