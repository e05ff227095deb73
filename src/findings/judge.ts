import { type Change, identityOf, pairUp } from '../secrets/change';
import { cached, unique } from '../util/collections';
import { fileOf } from '../manifests/document';
import { manifestOf } from '../manifests/manifest';
import type { Operator } from '../catalog/operator';
import { Deployed, Resource } from '../releases/resource';
import { sharedRules } from '../rules';
import { type Effect, type Problem, type Reporter, type Rule, type Severity, severities } from '../rules/rule';
import type { Snapshot } from '../secrets/snapshot';

/** A problem with its weight settled. There is one for each overlay and environment that has the problem. */
export interface Judged {
  readonly rule: Rule;
  readonly problem: Problem;
  readonly severity: Severity;
  /** The same on base and head, wherever the file or the line went. */
  readonly identity: string;
  readonly status: 'new' | 'existing';
}

export const rulesOf = (operators: readonly Operator[]): Rule[] =>
  unique([...sharedRules, ...operators.flatMap((operator) => operator.rules)]);

export function judge(head: Snapshot, change: Change | undefined): Judged[] {
  const levels = head.settings.config.rules ?? {};
  const isOn = ({ id, optIn }: Rule) => (levels[id] ? levels[id] !== 'off' : !optIn);
  const rules = rulesOf(head.settings.operators).filter(isOn);
  const found = judgeRevision(head, rules, head.resources, change);
  const judged = change ? withStatus(found, change.base) : found;
  if (change) for (const rule of rules) rule.change?.(change, reporter(rule, judged));
  return judged.map((each) => {
    const level = levels[each.rule.id];
    if (!level || level === 'off') return each;
    // Raising a rule does not turn a doubt into an error.
    const isDoubt = weight(each.severity) < weight(each.rule.severity);
    return isDoubt && weight(level) > weight(each.severity) ? each : { ...each, severity: level };
  });
}

export const weight = (severity: Severity): number => severities.length - severities.indexOf(severity);

function judgeRevision(
  snapshot: Snapshot,
  rules: readonly Rule[],
  resources: readonly Resource[],
  change?: Change,
): Judged[] {
  const judged: Judged[] = [];
  let current: Resource | undefined;
  const checks = rules.map((rule) => ({ rule, report: reporter(rule, judged, () => current) }));
  const checksByKind = new Map<Operator, Map<string, typeof checks>>();

  for (current of withBranches(resources, snapshot)) {
    const { operator, kind, document } = current;
    const forKind = cached(
      cached(checksByKind, operator, () => new Map<string, typeof checks>()),
      kind,
      () => checks.filter(({ rule }) => sees(rule, operator, kind)),
    );
    for (const { rule, report } of forKind) {
      if (document.form !== 'embedded' || rule.seesEmbedded) rule.resource?.(current, report, snapshot);
    }
  }
  current = undefined;
  for (const { rule, report } of checks) rule.tree?.(snapshot, report, change);
  return judged;
}

function* withBranches(resources: readonly Resource[], { kinds }: Snapshot): Generator<Resource> {
  for (const resource of resources) {
    yield resource;
    for (const branch of resource.document.branches ?? []) {
      const manifest = manifestOf(branch);
      const operator = manifest && kinds.operatorOf(manifest);
      if (manifest && operator) yield new Resource(manifest, resource.deployment, operator);
    }
  }
}

const sees = (rule: Rule, operator: Operator, kind: string): boolean =>
  rule.resource !== undefined &&
  (rule.kinds?.includes(kind) ?? true) &&
  (operator.rules.includes(rule) || sharedRules.includes(rule));

function reporter(rule: Rule, judged: Judged[], current?: () => Resource | undefined): Reporter {
  return (reported) => {
    const subject = reported.subject ?? current?.();
    const certainty = reported.releases && subject instanceof Resource ? subject.runs(reported.releases) : 'always';
    if (certainty === 'never') return;
    const stated = reported.severity ?? rule.severity;
    const isDoubt = certainty === 'sometimes' || subject?.document.speculative;
    const { site } = reported;
    const field = 'path' in site ? site.path.filter((step) => typeof step === 'string').join('.') : '';
    judged.push({
      rule,
      problem: { ...reported, subject },
      severity: isDoubt && stated === 'error' ? 'warning' : stated,
      identity: `${rule.id}\0${subject ? identityOf(subject) : ''}\0${reported.key ?? field}`,
      status: 'new',
    });
  };
}

/** Runs on the base only what could match: the rules that found something, on the objects that they found it in. */
function withStatus(found: Judged[], base: Snapshot): Judged[] {
  if (!found.length) return found;
  const subjects = new Set(found.map(({ problem }) => problem.subject && identityOf(problem.subject)));
  const resources = base.resources.filter((resource) => subjects.has(identityOf(resource)));
  const earlier = judgeRevision(base, unique(found.map(({ rule }) => rule)), resources);

  const place = ({ problem: { site, subject } }: Judged) =>
    `${fileOf(site).path}\0${subject instanceof Deployed ? subject.deployment.unit : ''}`;
  const { pairs, onlyAfter } = pairUp(earlier, found, [
    (each) => `${each.identity}\0${place(each)}\0${each.problem.message}`,
    (each) => `${each.identity}\0${place(each)}`,
    (each) => `${each.identity}\0${each.problem.message}`,
    (each) => each.identity,
  ]);
  const matched = pairs.map(
    ({ before, after }): Judged => (isWorse(after, before) ? after : { ...after, status: 'existing' }),
  );
  return [...matched, ...onlyAfter];
}

const effectsByHarm: readonly Effect[] = ['advice', 'drift', 'wrong', 'fails', 'refused', 'exposed', 'deleted'];
const harmOf = ({ problem, rule }: Judged): number => effectsByHarm.indexOf(problem.effect ?? rule.effect);

/** The change proves what was a doubt, or makes an old mistake do more harm. */
const isWorse = (after: Judged, before: Judged): boolean =>
  (weight(after.severity) - weight(before.severity) || harmOf(after) - harmOf(before)) > 0;
