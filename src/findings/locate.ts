import { Deployed } from '../deploy/deployed';
import { fileOf, offsetOf, type Site } from '../manifests/document';
import { groupBy, unique, uniqueBy } from '../util/collections';
import { digest } from '../util/digest';
import { rulePageUrl } from '../util/project';
import { listed } from '../util/words';
import type { Finding, Place } from './finding';
import { type Judged, weight } from './judge';

/** Turns a path from the root into one from the working directory. */
export type ShowPath = (path: string) => string;

export function placeOf(site: Site, show: ShowPath): Place & { column: number } {
  const file = fileOf(site);
  return { file: show(file.path), ...file.positionOf(offsetOf(site)) };
}

const byUrgency = (a: Pick<Judged, 'status' | 'severity'>, b: Pick<Judged, 'status' | 'severity'>): number =>
  Number(a.status === 'existing') - Number(b.status === 'existing') || weight(b.severity) - weight(a.severity);

/** One finding for each mistake in the source, however many overlays and environments repeat it. */
export function findingsOf(judged: readonly Judged[], show: ShowPath): Finding[] {
  const placed = judged.map((each) => ({ ...each, place: placeOf(each.problem.site, show) }));
  const mistakes = groupBy(
    placed,
    ({ rule, place, problem: { key, site } }) =>
      `${rule.id}\0${place.file}\0${place.line}\0${place.column}\0${key ?? ('path' in site ? site.path.join('.') : '')}`,
  );
  const merged = Array.from(mistakes.values(), (repeats) => ({ ...repeats.sort(byUrgency)[0], repeats })).sort(
    (a, b) =>
      byUrgency(a, b) ||
      Number(a.place.file > b.place.file) - Number(a.place.file < b.place.file) ||
      a.place.line - b.place.line ||
      a.place.column - b.place.column,
  );

  const seen = new Map<string, number>();
  return merged.map(({ rule, problem, severity, status, identity, place, repeats }): Finding => {
    const { subject } = problem;
    const alike = repeats.filter((each) => each.severity === severity);
    const overlays = unique(alike.flatMap((each) => each.problem.subject?.build?.overlays.at(-1) ?? []));
    const isBuiltElsewhere = overlays.some((overlay) => !fileOf(problem.site).path.startsWith(`${overlay}/`));
    const occurrence = (seen.get(identity) ?? 0) + 1;
    seen.set(identity, occurrence);
    const related = alike
      .flatMap((each) => each.problem.related ?? [])
      .map(({ site, message }) => {
        const { file, line } = placeOf(site, show);
        return { file, line, message };
      });
    return {
      rule: rule.id,
      severity,
      effect: problem.effect ?? rule.effect,
      status,
      ...place,
      message: isBuiltElsewhere ? `${problem.message} Built by ${listed(overlays.map(show))}.` : problem.message,
      cause: problem.cause ?? problem.message,
      advice: problem.advice ?? null,
      command: problem.command ?? null,
      resource: subject?.kind
        ? {
            kind: subject.kind,
            namespace: (subject instanceof Deployed ? subject.appliedNamespace : subject.namespace) ?? null,
            name: subject.name ?? null,
          }
        : null,
      overlays: overlays.map(show),
      related: uniqueBy(related, ({ file, line }) => `${line}:${file}`),
      fix: problem.fix?.safety ?? null,
      get fingerprint() {
        return digest(`${identity}\0${occurrence}`).slice(0, 32);
      },
      url: rulePageUrl(rule.id),
    };
  });
}
