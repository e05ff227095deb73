import { type Analysis, analyse } from '../check';
import { type Judged, judge } from '../findings/judge';
import { fileOf } from '../manifests/document';
import { textAt } from '../manifests/value';
import type { Resource } from '../resource';
import type { Tree } from '../tree/source-file';
import { type Edit } from './edit';
import { type Migration, migrationsIn } from './migrations';
import { PatchedTree } from './patched-tree';
import { type LeftOut, leftOut, needsReview, type Proposal, proposalsFor } from './proposal';
import { type Blame, blameNewErrors, blameOtherBuilds, type Pass } from './recheck';
import { followMentions } from './references/mentions';

export interface Brief {
  /** The run that fixes start from. Under `--to` it is judged at those releases. */
  readonly start: Analysis;
  /** Errors of other runs over the same files, which are therefore not new. */
  readonly alsoKnown: readonly Judged[];
  readonly review: boolean;
  readonly onlyNew: boolean;
  /** Turns the conversion of an encrypted file into edits that can be made, or into the reason why there are none. */
  readonly reencrypt: (migration: Migration) => Promise<Migration | string>;
}

export interface Outcome {
  readonly patched: PatchedTree;
  readonly analysis: Analysis;
  readonly made: readonly Proposal[];
  readonly leftOut: readonly LeftOut[];
}

const mostPasses = 10;

const errorsIn = (judged: readonly Judged[]) => judged.filter(({ severity }) => severity === 'error');

export class Fixer {
  readonly #known: readonly Judged[];
  readonly #migrations: ReturnType<typeof migrationsIn>;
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
    const inScope = ({ file, build }: Resource) => workspace.inScope(file) || build?.overlays.some(workspace.inScope);
    this.#migrations = migrationsIn(head, (resource) =>
      brief.onlyNew ? reported.has(resource.document) : Boolean(inScope(resource)) && !silenced.has(resource.document),
    );
  }

  /** Makes every fix but those `excluded`, checks the result, and starts over without any that did harm. */
  async run(excluded: ReadonlySet<string> = new Set()): Promise<Outcome> {
    const withdrawn: Blame = new Map();
    for (;;) {
      const result = await this.#attempt(excluded, withdrawn);
      if (!(result instanceof Map)) return result;
      for (const [key, reason] of result) withdrawn.set(key, reason);
    }
  }

  async #attempt(excluded: ReadonlySet<string>, withdrawn: Blame): Promise<Outcome | Blame> {
    const { start, review } = this.brief;
    const left = [...this.#migrations.leftOut];
    const declined = new Set<string>();
    const admits = (proposal: Proposal): boolean => {
      const { key, safety, expected } = proposal;
      const reason = withdrawn.get(key);
      if (reason) left.push(...leftOut(proposal, 'undone', `Not fixed, because ${reason}.`));
      else if (safety === 'review' && !review)
        left.push(...leftOut(proposal, expected ? 'undone' : 'optional', needsReview));
      else return !excluded.has(key) && !declined.has(key);
      return false;
    };

    let patched = new PatchedTree(start.workspace.tree);
    let analysis = start;
    const passes: Pass[] = [];
    const advance = async (next: PatchedTree, made: readonly Proposal[]) => {
      patched = next;
      analysis = await this.#analyse(next.tree);
      passes.push({ made, errors: errorsIn([...analysis.judged, ...analysis.suppressed]) });
    };

    const conversions = await this.#conversions(admits, left);
    const converted = patched.with(conversions);
    // Companions and mentions depend on which conversions go through.
    if (converted.declined.size) return converted.declined;
    const through = new Set(converted.made);
    const collided = conversions.filter((each) => !through.has(each));
    if (collided.length) return new Map(collided.map(({ key }) => [key, 'another conversion changes the same text']));
    if (converted.patched !== patched) {
      await advance(converted.patched, converted.made);
      const blame = blameOtherBuilds(start.head, analysis.head, converted.made);
      if (blame.size) return blame;
    }

    for (let pass = 0; ; pass++) {
      const proposals = proposalsFor(analysis.judged.filter((each) => this.#isAsked(each))).filter(admits);
      if (pass === mostPasses) {
        for (const each of proposals)
          left.push(...leftOut(each, 'undone', 'It waits for other fixes: run this again.'));
        break;
      }
      const result = patched.with(proposals);
      for (const proposal of proposals) {
        const reason = result.declined.get(proposal.key);
        if (reason) left.push(...leftOut(proposal, 'undone', `Not fixed, because ${reason}.`));
        if (reason) declined.add(proposal.key);
      }
      if (result.patched !== patched) await advance(result.patched, result.made);
      else if (!result.declined.size) break;
    }

    const blame = blameNewErrors(this.#known, passes);
    return blame.size ? blame : { patched, analysis, made: passes.flatMap(({ made }) => made), leftOut: left };
  }

  async #conversions(admits: (proposal: Proposal) => boolean, left: LeftOut[]): Promise<Proposal[]> {
    const { head } = this.brief.start;
    const migrations: Migration[] = [];
    for (const migration of this.#migrations.proposals.filter(admits)) {
      const ready = await this.brief.reencrypt(migration);
      if (typeof ready === 'string') left.push(...leftOut(migration, 'undone', ready));
      else migrations.push(ready);
    }

    const present = new Set(head.resources.map(({ kind, name }) => `${kind}/${name}`));
    const withCompanions = migrations.map((migration) => {
      const added = migration.companions.flatMap(({ site, value }): Edit[] => {
        const name = `${textAt(value, 'kind')}/${textAt(value, 'metadata', 'name')}`;
        return !present.has(name) && present.add(name) ? [{ op: 'prepend', site, value }] : [];
      });
      return added.length ? { ...migration, edits: [...migration.edits, ...added] } : migration;
    });
    const mentions = followMentions(head, new Map(migrations.flatMap(({ routes }) => [...routes])));
    return [...withCompanions, ...mentions.filter(admits)];
  }

  #isAsked({ identity, problem: { site, subject } }: Judged): boolean {
    const { inScope } = this.brief.start.workspace;
    const isInScope = inScope(fileOf(site).path) || Boolean(subject?.build?.overlays.some(inScope));
    return isInScope && (this.#asked?.has(identity) ?? true);
  }

  /** A fix can break a file that was not asked about, so the whole tree is judged. */
  #analyse(tree: Tree): Promise<Analysis> {
    const { workspace } = this.brief.start;
    const { base } = workspace;
    return analyse({
      ...workspace,
      tree,
      base: base?.tree === workspace.tree ? { ...base, tree } : base,
      inScope: () => true,
    });
  }
}
