import type { Snapshot } from '../secrets/snapshot';
import type { StoreAnswers } from './fetch';

const heard = new WeakMap<Snapshot, StoreAnswers>();
const nothing: StoreAnswers = { byResource: new Map(), notChecked: [] };

/** Empty without `--store`. */
export const storeAnswersOf = (snapshot: Snapshot): StoreAnswers => heard.get(snapshot) ?? nothing;

/** Asks the stores that `--store` names. It completes key sets, so it comes before anything reads the graph. */
export async function withStoreAnswers(snapshot: Snapshot): Promise<Snapshot> {
  const { stores } = snapshot.settings;
  if (stores) heard.set(snapshot, await (await import('./ask-stores')).askStores(snapshot, stores));
  return snapshot;
}
