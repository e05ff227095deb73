import { type Analysis, analyse } from '../findings/analysis';
import { lazy } from '../util/collections';
import type { Judged } from '../findings/judge';
import { textAt } from '../manifests/value';
import type { Edit } from '../manifests/edit';
import type { Migration, Migrations } from './migrations';
import { PatchedTree } from './patched-tree';
import { type LeftOut, leftOut, type Proposal } from './proposal';
import { type Blame, blameOtherBuilds, errorsIn, type Pass } from './recheck';
import { followMentions } from './references/mentions';
import { followUnseenTargets } from './references/unseen-targets';

export interface Brief {
  /** The run that fixes start from. Under `--to` it is judged at those releases. */
  readonly start: Analysis;
  /** Errors of other runs over the same files, which are therefore not new. */
  readonly alsoKnown: readonly Judged[];
  readonly review: boolean;
  readonly onlyNew: boolean;
  /** Turns the conversion of an encrypted file into edits that can be made, or into the reason why there are none. */
  readonly reencrypt: (migration: Migration) => Migration | string;
}

export interface Outcome {
  readonly patched: PatchedTree;
  readonly analysis: Analysis;
  readonly made: readonly Proposal[];
  readonly leftOut: readonly LeftOut[];
}

/** One try at making fixes, pass by pass. The tree is judged again after each. */
export class Attempt {
  analysis: Analysis;
  readonly passes: Pass[] = [];
  #patched: PatchedTree;
  readonly #left: LeftOut[] = [];
  readonly #declined = new Set<string>();

  constructor(
    private readonly brief: Brief,
    private readonly excluded: ReadonlySet<string>,
    private readonly withdrawn: Blame,
  ) {
    this.analysis = brief.start;
    this.#patched = new PatchedTree(brief.start.workspace.tree);
  }

  get outcome(): Outcome {
    const made = this.passes.flatMap((pass) => pass.made);
    return { patched: this.#patched, analysis: this.analysis, made, leftOut: this.#left };
  }

  /** Companions and mentions depend on which conversions go through, so any that fails spoils the attempt. */
  async convert({ proposals, leftOut: obstacles }: Migrations): Promise<Blame> {
    const { head } = this.analysis;
    for (const each of obstacles) this.#left.push(each);
    const migrations = this.#withCompanions(proposals.flatMap((each) => this.#ready(each) ?? []));
    const mentions = followMentions(head, new Map(migrations.flatMap(({ routes }) => [...routes])));
    const targets = followUnseenTargets(head, this.brief.start.workspace.inScope);
    const all = [...migrations, ...[...mentions, ...targets].filter((each) => this.#admits(each))];
    const { patched, made, declined } = this.#patched.with(all);
    if (declined.size) return declined;
    const through = new Set(made);
    const collided = all.filter((each) => !through.has(each));
    if (collided.length || patched === this.#patched)
      return new Map(collided.map(({ key }) => [key, 'another conversion changes the same text']));
    await this.#advance(patched, made);
    return blameOtherBuilds(head, this.analysis.head, made);
  }

  /** False when a further pass could do no more. */
  async mend(proposals: readonly Proposal[]): Promise<boolean> {
    const admitted = proposals.filter((each) => this.#admits(each));
    const { patched, made, declined } = this.#patched.with(admitted);
    for (const proposal of admitted) {
      const reason = declined.get(proposal.key);
      if (!reason) continue;
      this.#leave(proposal, 'undone', `Not fixed, because ${reason}.`);
      this.#declined.add(proposal.key);
    }
    if (patched === this.#patched) return declined.size > 0;
    await this.#advance(patched, made);
    return true;
  }

  postpone(proposals: readonly Proposal[]): void {
    for (const each of proposals)
      if (this.#admits(each)) this.#leave(each, 'undone', 'It waits for other fixes: run this again.');
  }

  #leave(proposal: Proposal, status: LeftOut['status'], why: string): void {
    for (const each of leftOut(proposal, status, why)) this.#left.push(each);
  }

  #admits(proposal: Proposal): boolean {
    const { key, safety, expected } = proposal;
    const reason = this.withdrawn.get(key);
    if (reason) this.#leave(proposal, 'undone', `Not fixed, because ${reason}.`);
    else if (safety === 'review' && !this.brief.review)
      this.#leave(proposal, expected ? 'undone' : 'optional', 'It needs review: add `--review`.');
    else return !this.excluded.has(key) && !this.#declined.has(key);
    return false;
  }

  #ready(migration: Migration): Migration | undefined {
    const ready = this.#admits(migration) ? this.brief.reencrypt(migration) : undefined;
    if (typeof ready !== 'string') return ready;
    this.#leave(migration, 'undone', ready);
    return undefined;
  }

  /** The first conversion that needs a companion writes it, unless it is there already. */
  #withCompanions(migrations: readonly Migration[]): Migration[] {
    const present = lazy(() => new Set(this.analysis.head.resources.map(({ kind, name }) => `${kind}/${name}`)));
    return migrations.map((migration) => {
      const added = migration.companions.flatMap(({ site, value }): Edit[] => {
        const name = `${textAt(value, 'kind')}/${textAt(value, 'metadata', 'name')}`;
        return !present().has(name) && present().add(name) ? [{ op: 'prepend', site, value }] : [];
      });
      return added.length ? { ...migration, edits: [...migration.edits, ...added] } : migration;
    });
  }

  /** A fix can break a file that was not asked about, so the whole tree is judged. */
  async #advance(patched: PatchedTree, made: readonly Proposal[]): Promise<void> {
    const { workspace } = this.brief.start;
    const { tree } = patched;
    // Under `--to`, the base is this same tree at the releases that it pins.
    const base = workspace.base?.tree === workspace.tree ? { ...workspace.base, tree } : workspace.base;
    this.#patched = patched;
    this.analysis = await analyse({ ...workspace, tree, base, inScope: () => true });
    this.passes.push({ made, errors: errorsIn([...this.analysis.judged, ...this.analysis.suppressed]) });
  }
}
