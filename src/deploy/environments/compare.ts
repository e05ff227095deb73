import type { Environment } from './environment';
import type { Location } from './location';

/** How two objects stand to each other. `possible` means that nothing shows whether they share a cluster. */
export type Relation = 'same-unit' | 'same-cluster' | 'possible' | 'apart';

/** Whether two locations reach one cluster. Pins, writers, readers and the pairing of base with head all ask this. */
export function compare(a: Location, b: Location): Relation {
  const [one, other] = [a.environment, b.environment];
  if (areConfiguredApart(one, other)) return 'apart';
  if (a.unit === b.unit) return 'same-unit';
  if (one.cluster !== undefined && one.cluster === other.cluster) return 'same-cluster';
  return goElsewhere(one, other) || differInStage(one, other) || differInFolder(one, other) ? 'apart' : 'possible';
}

/** They certainly share a cluster. */
export const areTogether = (a: Location, b: Location): boolean => compare(a, b).startsWith('same');

export const mayMeet = (a: Location, b: Location): boolean => compare(a, b) !== 'apart';

/** They may share a cluster, but their names suggest different clusters or stages, so no error may rest on it. */
export function seemApart(a: Location, b: Location): boolean {
  if (areTogether(a, b)) return false;
  const [one, other] = [a.environment, b.environment];
  return (one.cluster !== undefined && other.cluster !== undefined) || areDisjoint(one.stageWords, other.stageWords);
}

const areDisjoint = (a: readonly string[], b: readonly string[]): boolean =>
  a.length > 0 && b.length > 0 && !a.some((each) => b.includes(each));

/** One environment of the config may lie inside another. */
function areConfiguredApart({ configured: one }: Environment, { configured: other }: Environment): boolean {
  return one[0] !== undefined && other[0] !== undefined && !other.includes(one[0]) && !one.includes(other[0]);
}

function goElsewhere(a: Environment, b: Environment): boolean {
  const [one, other] = [a.destination, b.destination];
  if (!one || !other) return false;
  if (one === 'local' || other === 'local')
    return a.root === b.root && [one, other].some((each) => each !== 'local' && each.address);
  return Boolean(one.address && other.address) && one.by === other.by && one.address !== other.address;
}

function differInStage(a: Environment, b: Environment): boolean {
  // `load-test` may well run in `clusters/prod`, so a word in a name counts only against another such word.
  if (!a.stages.length || !b.stages.length)
    return a.stages.length === b.stages.length && areDisjoint(a.stageWords, b.stageWords);
  return areDisjoint(a.stages, b.stageWords) && areDisjoint(b.stages, a.stageWords);
}

/** Each is in a folder that the other is not in, and those two names stand side by side somewhere. */
function differInFolder({ folders: one }: Environment, { folders: other }: Environment): boolean {
  const isIn = (folders: Environment['folders'], name: string) => folders.some((each) => each.name === name);
  return one.some(
    (a) =>
      !isIn(other, a.name) &&
      other.some((b) => !isIn(one, b.name) && (a.list === b.list || a.beside.has(b.name) || b.beside.has(a.name))),
  );
}
