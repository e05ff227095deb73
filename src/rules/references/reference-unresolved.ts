import { isBrokenBy, isSpeltIn } from '../../secrets/breaks';
import type { Change } from '../../secrets/change';
import { outsideOf } from '../../secrets/elsewhere';
import { nameKey } from '../../secrets/names';
import { isSure, type Reader } from '../../secrets/readers';
import type { Snapshot } from '../../secrets/snapshot';
import { groupBy } from '../../util/collections';
import { debug } from '../../util/debug';
import type { Problem, Rule } from '../rule';
import { type Evidence, evidenceAgainst } from './evidence';
import { isJudged, passOver, renaming, titleOf } from './readers';
import { unappliedWriterOf } from './unapplied';

export const referenceUnresolved: Rule = {
  id: 'reference-unresolved',
  summary: 'A reference names a Secret, store or issuer that is not there',
  severity: 'warning',
  effect: 'fails',
  referrer({ readers }, report, snapshot, change) {
    if (debug) for (const reader of readers) if (reader.optional) passOver(reader, 'it is optional');
    const judged = readers.filter(isJudged);
    // An object that names one Secret in ten places is told once, and mended in all.
    const groups =
      judged.length > 1 ? groupBy(judged, ({ kind, name }) => `${kind}\0${nameKey(name)}`).values() : [judged];
    for (const alike of groups) {
      const reader = alike.find(isSure) ?? alike[0];
      const problem = reader && judge(reader, alike, snapshot, change);
      if (problem) report(problem);
    }
  },
};

/** Anything else is a template of some other tool, or no name at all. */
const objectName = /^[a-zA-Z\d][\w.-]{0,252}$/;

function judge(reader: Reader, alike: readonly Reader[], snapshot: Snapshot, change?: Change): Problem | undefined {
  const { kind, name } = reader;
  if (typeof name !== 'string' || !kind) return passOver(reader, 'its name is only known at deploy time');
  const found = snapshot.graph.resolve(reader);
  const unapplied = unappliedWriterOf(reader, found, snapshot);
  if ((found.nodes().length && !unapplied) || !objectName.test(name)) return undefined;
  const outside = outsideOf(reader, snapshot.settings);
  if (outside?.exists) return passOver(reader, `the ${outside.by} says that it exists`);
  if (change && isBrokenBy(change, reader)) return undefined;

  const isNew = change !== undefined && !isSpeltIn(change.base, reader, name);
  const evidence = unapplied ?? evidenceAgainst({ reader, name, found, isNew, snapshot, change });
  if (evidence) return problemOf(reader, name, alike, evidence);
  if (!isSure(reader) || !(outside || (isNew && kind === 'Secret')) || found.status !== 'absent')
    return passOver(reader, 'it may be made outside the repository');
  if (outside) return problemOf(reader, name, alike, notInCluster);
  return { ...problemOf(reader, name, alike, onlyAbsent), severity: 'notice' };
}

const notInCluster: Evidence = {
  text: 'The cluster does not have it either.',
  advice: 'Add what writes it, or create it before the merge.',
};
const onlyAbsent: Evidence = {
  text: 'It has to be in the cluster already.',
  advice: 'If it is made outside Git, list it under `madeElsewhere` in the config.',
};

function problemOf(reader: Reader, name: string, alike: readonly Reader[], evidence: Evidence): Problem {
  const { from, kind, path, namespace, isVague } = reader;
  const { text, advice, related, meant, fix } = evidence;
  const title = isVague ? `a ${kind}` : `${kind} ${name}`;
  const isPlaced = typeof namespace === 'string' && objectName.test(namespace) && !kind.startsWith('Cluster');
  const lack = `${title}, and nothing ${kind === 'Secret' ? 'writes' : 'defines'} it${isPlaced ? ` in the namespace ${namespace}` : ''}.`;
  const sites = alike.map((each) => from.siteOf(each.path));
  return {
    subject: from,
    site: from.siteOf(path),
    key: isVague ? undefined : title,
    message: `${titleOf(reader)} names ${lack} ${text}`,
    cause: `A reference names ${lack} ${text}`,
    advice: advice ?? `Did you mean \`${meant}\`?`,
    related: related && [{ site: related.site, message: `${related.message} The reference is to ${title}.` }],
    fix: fix ?? (meant === undefined ? undefined : renaming(sites, name, meant)),
  };
}
