import { hasHashedName, isCertain, isPatch } from '../../deploy/deployed';
import { areTogether, compare, seemApart } from '../../deploy/environments/compare';
import type { Environment } from '../../deploy/environments/environment';
import { stagesIn } from '../../deploy/environments/names';
import { differs } from '../../manifests/difference';
import { shownKey } from '../../manifests/field-names';
import { mappingAt, valueAt } from '../../manifests/value';
import { type Resource, titleBeside } from '../../releases/resource';
import { nameKey } from '../../secrets/names';
import type { Writer } from '../../secrets/writer';
import type { Certainty } from '../../util/certainty';
import { groupBy, uniqueBy } from '../../util/collections';
import { listed } from '../../util/words';
import type { Problem, Rule } from '../rule';
import { comesOutAlike, ignoresEdits } from './edits';

/** A writer is compared with this many before it, which keeps a name that thousands share from taking long. */
const rivalsCompared = 8;

type Clash = Pick<Problem, 'effect'> & { readonly outcome: string; readonly isDoubt?: boolean };

export const twoWriters: Rule = {
  id: 'two-writers',
  summary: 'Two resources write the same Secret',
  severity: 'error',
  effect: 'wrong',
  tree(snapshot, report) {
    const bySecret = [...snapshot.graph.writersByName().values()];
    for (const named of [...bySecret, ...copiesAmong(bySecret)]) {
      if (named.length < 2) continue;
      const candidates = named.filter(
        ({ name, conduct, resource }) => name && !conduct.undecided && !isPatch(resource) && !hasHashedName(resource),
      );
      for (const writers of groupBy(candidates, (each) => nameKey(each.namespace)).values()) {
        for (const problem of clashesAmong(writers)) report(problem);
      }
    }
  },
};

/** Two manifests of one object clash even when each names a Secret of its own. */
function copiesAmong(bySecret: readonly (readonly Writer[])[]): Writer[][] {
  const byObject = groupBy(bySecret.flat(), ({ resource }) => resource.name);
  byObject.delete(undefined);
  return [...byObject.values()]
    .filter(({ length }) => length > 1)
    .flatMap((namesakes) => [...groupBy(namesakes, ({ resource }) => resource.kind).values()])
    .map((writers) =>
      uniqueBy(
        uniqueBy(writers, ({ resource }) => resource.document),
        ({ name }) => name,
      ),
    );
}

function clashesAmong(writers: readonly Writer[]): Problem[] {
  const place = ({ resource: { target } }: Writer) => target.id;
  const ordered = [...groupBy(writers, place).values()].flatMap((group) =>
    // A plain Secret comes first, so that the finding is on the resource that meets it.
    group.toSorted((a, b) => Number(b.conduct.applied ?? false) - Number(a.conduct.applied ?? false)),
  );
  return ordered.flatMap((second, index) => {
    const problems = ordered
      .slice(Math.max(0, index - rivalsCompared), index)
      .flatMap((first) => (second.conduct.applied ? problemOf(second, first) : problemOf(first, second)) ?? []);
    return problems.find(({ severity }) => severity === 'error') ?? problems.slice(0, 1);
  });
}

function problemOf(first: Writer, second: Writer): Problem | undefined {
  const meeting = meetingOf(first, second);
  const clash = meeting && clashOf(first, second);
  if (!clash) return undefined;
  const rival = first.conduct.applied ? 'in Git' : `written by ${titleBeside(first.resource, second.resource)}`;
  const other = isOneObject(first.resource, second.resource)
    ? 'is declared twice'
    : `writes ${second.title}, which is also ${rival}`;
  const condition = meeting === 'maybe' ? 'If both are deployed to one cluster, ' : '';
  return {
    subject: second.resource,
    site: second.nameSite,
    key: second.name,
    severity: meeting === 'surely' && !clash.isDoubt ? 'error' : 'warning',
    effect: clash.effect,
    message: `${second.resource.title} ${other}. ${sentence(condition + clash.outcome)}`,
    advice: 'Give each its own Secret, or remove one of them.',
    related: [{ site: first.nameSite, message: `${first.resource.title} names the same Secret.` }],
  };
}

const sentence = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

function meetingOf(first: Writer, second: Writer): 'surely' | 'maybe' | undefined {
  const [a, b] = [first.resource, second.resource];
  if (a !== b && a.document === b.document) return undefined;
  const relation = compare(a.target, b.target);
  if (relation === 'apart') return undefined;
  if (isOneObject(a, b)) return areCopies(a, b) ? 'maybe' : undefined;
  // Two branches of a template are usually each other's alternative.
  if (a.document.conditional && b.document.conditional) return undefined;
  if (typeof first.namespace !== 'string') {
    if (relation !== 'same-unit' || first.output.namespaces || second.output.namespaces) return undefined;
  }
  if (relation !== 'possible') return isCertain(a) && isCertain(b) ? 'surely' : 'maybe';
  if (seemApart(a.target, b.target) || !isUnplaced(a) || !isUnplaced(b)) return undefined;
  // Two operators side by side are often one for each cluster.
  return a.operator === b.operator && areNeighbouringApps(a, b) ? 'surely' : 'maybe';
}

const isOneObject = (a: Resource, b: Resource): boolean =>
  a !== b && a.group === b.group && a.kind === b.kind && a.name === b.name;

/** Two manifests of one object are usually for different environments, unless one root applies both and neither is marked. */
const areCopies = (a: Resource, b: Resource): boolean =>
  (areTogether(a.target, b.target) || shareRoot(a.target.environment, b.target.environment)) &&
  [a, b].every((each) => isCertain(each) && each.document.form !== 'embedded') &&
  stagesIn(a.file).join() === stagesIn(b.file).join() &&
  differs(a.value, b.value) !== 'never';

const shareRoot = (a: Environment, b: Environment): boolean =>
  a.root === b.root && a.destination === 'local' && b.destination === 'local';

const appsFolderOf = ({ target }: Resource): string | undefined =>
  /^((?:.*\/)?(?:apps|applications|services|workloads))\/[^/]+$/.exec(target.directory)?.[1];

/** Each is a folder in one list of applications, and neither is named for an environment. */
const areNeighbouringApps = (a: Resource, b: Resource): boolean =>
  appsFolderOf(a) !== undefined &&
  appsFolderOf(a) === appsFolderOf(b) &&
  [a, b].every(({ target }) => target.environment.name === undefined);

/** It looks deployed as it stands, but nothing says where. A bootstrap Secret is meant to be taken over. */
const isUnplaced = (resource: Resource): boolean =>
  resource.target.cluster === undefined && isCertain(resource) && !resource.file.includes('bootstrap');

function clashOf(first: Writer, second: Writer): Clash | undefined {
  if (isOneObject(first.resource, second.resource))
    return { outcome: 'the one that is applied last replaces the other' };
  const clash = first.conduct.applied ? clashWithGit(first, second) : clashOfOperators(first, second);
  const leaves = [first, second].map((each) => each.certainly(each.conduct.leavesExisting));
  if (!clash || clash.effect === 'fails' || leaves.every((each) => each === 'never')) return clash;
  return leaves.includes('always')
    ? { outcome: 'the Secret is only created when it is missing, so one set of values never arrives', isDoubt: true }
    : { ...clash, isDoubt: true };
}

function clashOfOperators(first: Writer, second: Writer): Clash | undefined {
  const blocked = [refusal(first, second), refusal(second, first)];
  if (blocked.includes('always')) {
    return { effect: 'fails', outcome: 'one of them owns the Secret, and the other fails and writes nothing' };
  }
  // Seeding a Secret, from a backup for one, and then leaving it to another writer is sound.
  if (first.conduct.writesOnce || second.conduct.writesOnce) return undefined;
  if (first.treatmentOf(second) === 'merges' && second.treatmentOf(first) === 'merges')
    return sharedKeys(first, second);
  const fills = [first, second].some(({ conduct }) => conduct.needsExisting && conduct.existing === 'merges');
  return { outcome: "they overwrite each other's data at every refresh", isDoubt: fills };
}

function refusal(writer: Writer, existing: Writer): Certainty {
  const treatment = writer.treatmentOf(existing);
  if (treatment === 'refuses') return 'always';
  const owned = existing.certainly(existing.conduct.owned);
  if (treatment === 'adopts' || owned === 'never') return owned;
  return writer.resource.operator === existing.resource.operator
    ? writer.certainly(writer.conduct.yieldsToOwner)
    : 'never';
}

function clashWithGit(inGit: Writer, writer: Writer): Clash | undefined {
  const treatment = writer.treatmentOf(inGit);
  if (treatment === 'refuses') {
    return { effect: 'fails', outcome: 'the operator refuses a Secret that it did not create, and writes nothing' };
  }
  const obstacle = obstacleIn(inGit, writer);
  if (obstacle) return { effect: 'fails', outcome: `${obstacle}, so the operator cannot write it` };
  // A Secret without values only holds the place, or carries annotations, for the operator to fill.
  const filled = ['data', 'stringData'].flatMap((field) =>
    Object.entries(mappingAt(inGit.body, field)).flatMap(([key, value]) => (value ? key : [])),
  );
  if (treatment === 'merges') return sharedKeys({ keys: { names: filled, complete: true } }, writer);
  if (filled.length) return { outcome: 'the operator replaces the data from Git, and each sync puts it back' };
  return treatment === 'adopts'
    ? { outcome: 'the operator takes the Secret over, while the deployment tool goes on applying it', isDoubt: true }
    : undefined;
}

/** What the API server holds against an operator's update of a Secret from Git. */
function obstacleIn(inGit: Writer, writer: Writer): string | undefined {
  const { output, conduct } = writer;
  if (writer.certainly(conduct.leavesExisting) !== 'never' || ignoresEdits(writer) !== 'never') return undefined;
  const { immutable } = inGit.output;
  const addsKey = writer.keys.names.some((key) => !inGit.keys.names.includes(key));
  if (immutable && valueAt(inGit.body, ...immutable.field) === true && addsKey) return 'the Secret is immutable';
  const asked = output.keepsTypeWhenUnset ? writer.statedType : output.type && writer.type;
  if (!asked || !inGit.type || asked === inGit.type || writer.certainly(conduct.retypes) !== 'never') return undefined;
  return `the Secret's type cannot change from \`${inGit.type}\` to \`${asked}\``;
}

function sharedKeys(first: Pick<Writer, 'keys'>, second: Writer): Clash | undefined {
  const theirs = new Set(second.keys.names);
  const shared = first.keys.names
    .filter((key) => theirs.has(key) && !comesOutAlike(key, first.keys, second.keys))
    .map(shownKey);
  return shared.length ? { outcome: `both set ${listed(shared)}, and overwrite each other's value` } : undefined;
}
