import { type Judged, judge } from '../findings/judge';
import { fileOf } from '../manifests/document';
import type { Manifest } from '../manifests/manifest';
import { Attempt, type Brief, type AttemptOutcome } from './attempt';
import { type Migrations, migrationsIn } from './migrations';
import { proposalsFor } from './proposal';
import { type Blame, blameNewErrors, errorsIn, subjectKey } from './recheck';

const mostPasses = 10;

/** Chooses the fixes for a run, and repeats passes over the tree until none is left. */
export class Fixer {
  readonly #known: readonly Judged[];
  readonly #migrations: Migrations;
  /** The findings that may be fixed; undefined for all. */
  readonly #asked: ReadonlySet<string> | undefined;

  constructor(private readonly brief: Brief) {
    const { judged, suppressed, head, change, workspace } = brief.start;
    const everywhere = workspace.inScope('.') ? [...judged, ...suppressed] : judge(head, change);
    this.#known = errorsIn([...everywhere, ...brief.alsoKnown]);
    const fresh = judged.filter(({ status }) => status === 'new');
    this.#asked = brief.onlyNew ? new Set(fresh.map(({ identity }) => identity)) : undefined;

    const converting = (list: readonly Judged[]) =>
      new Set(list.flatMap(({ problem }) => (problem.fix?.converts ? (problem.subject?.document ?? []) : [])));
    const [reported, silenced] = [converting(fresh), converting(suppressed)];
    this.#migrations = migrationsIn(brief.start, brief, (resource) =>
      brief.onlyNew
        ? reported.has(resource.document)
        : this.#inScope(resource.file, resource) && !silenced.has(resource.document),
    );
  }

  /** Makes every fix but those `excluded`, checks the result, and starts over without any that did harm. */
  async run(excluded: ReadonlySet<string> = new Set()): Promise<AttemptOutcome> {
    const withdrawn: Blame = new Map();
    for (;;) {
      const attempt = new Attempt(this.brief, excluded, withdrawn);
      const blame = await this.#carryOut(attempt);
      if (!blame.size) return attempt.outcome;
      for (const [key, reason] of blame) withdrawn.set(key, reason);
    }
  }

  async #carryOut(attempt: Attempt): Promise<Blame> {
    const met = new Set(this.brief.start.head.resources.map(subjectKey));
    let migrations = this.#migrations;
    for (let pass = 1; ; pass++) {
      const blame = await attempt.convert(migrations, pass === 1 ? this.brief.bumps : undefined);
      if (blame.size) return blame;
      const asked = attempt.handsOverOnly ? [] : attempt.analysis.judged.filter((each) => this.#isAsked(each));
      const proposals = proposalsFor(asked);
      if (pass > mostPasses) attempt.postpone(proposals);
      if (pass > mostPasses || !(await attempt.mend(proposals))) return blameNewErrors(this.#known, attempt.passes);
      // Mending a misspelt kind brings a resource to light, which may be of an old version.
      const { head } = attempt.analysis;
      const newcomers = new Set(head.resources.filter((resource) => !met.has(subjectKey(resource))));
      for (const resource of newcomers) met.add(subjectKey(resource));
      migrations = migrationsIn(attempt.analysis, this.brief, (resource) => newcomers.has(resource));
    }
  }

  #inScope(file: string, subject: Manifest | undefined): boolean {
    const { inScope } = this.brief.start.workspace;
    return inScope(file) || Boolean(subject?.build?.overlays.some(inScope));
  }

  #isAsked({ identity, problem: { site, subject } }: Judged): boolean {
    return this.#inScope(fileOf(site).path, subject) && (this.#asked?.has(identity) ?? true);
  }
}
