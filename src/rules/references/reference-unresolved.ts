import { isBrokenBy } from '../../secrets/breaks';
import type { Change } from '../../secrets/change';
import { outsideOf } from '../../secrets/elsewhere';
import type { Reader } from '../../secrets/readers';
import type { Snapshot } from '../../secrets/snapshot';
import type { Problem, Rule } from '../rule';
import { type Evidence, evidenceAgainst, unappliedWriterOf } from './evidence';
import { isJudged, isSure, renaming, titleOf } from './readers';

export const referenceUnresolved: Rule = {
  id: 'reference-unresolved',
  summary: 'A reference names a Secret, store or issuer that is not there',
  severity: 'warning',
  effect: 'fails',
  referrer({ readers }, report, snapshot, change) {
    for (const reader of readers) {
      const problem = isJudged(reader) && judge(reader, snapshot, change);
      if (problem) report(problem);
    }
  },
};

/** Anything else is a template of some other tool, or no name at all. */
const objectName = /^[a-zA-Z\d][\w.-]{0,252}$/;

function judge(reader: Reader, snapshot: Snapshot, change: Change | undefined): Problem | undefined {
  const { kind, name } = reader;
  if (typeof name !== 'string' || !kind) return undefined;
  const found = snapshot.graph.resolve(reader);
  const unapplied = unappliedWriterOf(reader, found, snapshot);
  if ((found.nodes().length && !unapplied) || !objectName.test(name)) return undefined;
  const outside = outsideOf(reader, snapshot.settings);
  if (outside?.exists || (change && isBrokenBy(change, reader))) return undefined;

  const evidence = unapplied ?? evidenceAgainst({ reader, name, found, snapshot, change });
  if (evidence) return problemOf(reader, name, evidence);
  const isNew =
    change && !change.base.sources.file(reader.from.siteOf(reader.path).document.file.path)?.text.includes(name);
  if (!isSure(reader) || !(outside || (isNew && kind === 'Secret')) || found.status !== 'absent') return undefined;
  const advice = `If it is made outside Git, list it under \`madeElsewhere\` in the config.`;
  return outside
    ? problemOf(reader, name, {
        text: 'The cluster does not have it either.',
        advice: 'Add what writes it, or create it before the merge.',
      })
    : { ...problemOf(reader, name, { text: 'It has to be in the cluster already.', advice }), severity: 'notice' };
}

function problemOf(reader: Reader, name: string, { text, advice, related, meant, fix }: Evidence): Problem {
  const { from, kind, path, namespace, isVague } = reader;
  const site = from.siteOf(path);
  const title = isVague ? `a ${kind}` : `${kind} ${name}`;
  const place =
    typeof namespace === 'string' && objectName.test(namespace) && !kind.startsWith('Cluster')
      ? ` in the namespace ${namespace}`
      : '';
  const lack = `which nothing that is applied ${kind === 'Secret' ? 'writes' : 'defines'}${place}.`;
  return {
    subject: from,
    site,
    key: isVague ? undefined : title,
    message: `${titleOf(reader)} names ${title}, ${lack} ${text}`,
    cause: `A reference names ${title}, ${lack} ${text}`,
    advice: advice ?? `Did you mean \`${meant}\`?`,
    related: related && [{ site: related.site, message: `${related.message} The reference is to ${title}.` }],
    fix: fix ?? (meant === undefined ? undefined : renaming(site, name, meant)),
  };
}
