import type { SourceFile } from '../../tree/source-file';
import { groupBy, lazy, unique, uniqueBy } from '../../util/collections';
import { BrokenTemplate } from '../../util/go/template-actions';
import { count } from '../../util/words';
import { type Document, type Flaw, partOf, type Reading, unread } from '../document';
import { between } from '../masking/gaps';
import { extentOf, readMasked, withoutSyntaxFlaws } from '../masking/read-masked';
import { placeholderOrText } from '../placeholders';
import { isList, isMapping, markOpen, textAt } from '../value';
import { conditionsOf } from './certainty';
import { parseTemplate } from './parse-template';
import { rolesIn } from './roles';
import { type Block, type Body, piecesIn, type Template } from './template';
import { type Choices, type Extent, pack, type BranchRoute, Variants } from './variants';

/** A document as one set of choices prints it. */
interface Printed {
  readonly document: Document;
  readonly choices: Choices;
  readonly extent: Extent;
}

/** How often a text may be read with other branches taken. The bound keeps the work linear. */
const mostVariants = (length: number): number => Math.min(256, Math.max(32, Math.floor(1_000_000 / length)));

/**
 * Reads a Helm template without running it. A document holds what is printed whatever the values are. Its `branches`
 * add one `if`, `else`, `with` or `range` each, and are read when they are first asked for.
 */
export function readTemplate(file: SourceFile): Reading {
  try {
    return new TemplateReading(file, parseTemplate(file.text.replace(/\r(?!\n)/g, '\n')));
  } catch (error) {
    if (!(error instanceof BrokenTemplate)) throw error;
    return unread(
      `it is not a template that Helm can run: at line ${file.positionOf(error.offset).line} ${error.message}`,
    );
  }
}

class TemplateReading implements Reading {
  readonly documents: readonly Document[];
  readonly #flaws: Reading['flaws'][] = [];
  readonly #branches: (() => readonly Document[])[] = [];
  readonly #reasons = new Set<string>();
  readonly #variants: Variants;

  constructor(
    private readonly file: SourceFile,
    template: Template,
  ) {
    this.#variants = new Variants(template, rolesIn(template));
    // Helm prints nothing of a file whose name starts with `_`, and a `define` without a kind is only a fragment.
    const isPrinted = ({ isDefine, nodes }: Body) =>
      isDefine ? piecesIn(nodes).some(({ header }) => header === 'kind') : !/(?:^|\/)_[^/]*$/.test(file.path);
    this.documents = template.bodies.filter(isPrinted).flatMap((body) => this.#documentsOf(body));
  }

  get flaws(): Reading['flaws'] {
    return this.#flaws.flat();
  }

  get notChecked(): string[] {
    for (const readBranches of this.#branches) readBranches();
    return [...this.#reasons];
  }

  #documentsOf(body: Body): Document[] {
    const extent = [body.offset, body.end] as const;
    const routes = this.#variants.routes(body.nodes, new Map(), extent, (block) => this.#declares(block));
    const sets = this.#pack(routes, 0, body.end - body.offset);
    const printed = (sets.length ? sets : [new Map()]).flatMap((choices, index) =>
      this.#read(body, choices, extent, !index),
    );
    const objects = sets.length > 1 ? groupBy(printed, identityOf).values() : printed.map((each) => [each] as const);
    return Array.from(objects, (readings: readonly [Printed, ...Printed[]]) => {
      const [main] = readings;
      const branches = lazy(() => {
        const distinct = uniqueBy(readings, textOf);
        const all = [...distinct, ...distinct.flatMap((each) => this.#branchesOf(body, each))];
        return uniqueBy(all, textOf)
          .slice(1)
          .map(({ document }) => document);
      });
      this.#branches.push(branches);
      return Object.defineProperty(main.document, 'branches', { get: branches });
    });
  }

  #branchesOf(body: Body, main: Printed): Printed[] {
    // Only its schema is used, and it is large.
    if (textAt(main.document.value, 'kind') === 'CustomResourceDefinition') return [];
    const length = main.extent[1] - main.extent[0];
    const routes = this.#variants.routes(body.nodes, main.choices, main.extent, (block) => !this.#declares(block));
    return this.#pack(routes, mostVariants(length) / 2, length).flatMap((route) => {
      const choices = { get: (condition: string) => route.get(condition) ?? main.choices.get(condition) };
      return this.#read(body, choices, main.extent, false);
    });
  }

  #read(body: Body, choices: Choices, extent: Extent, keepsFlaws: boolean): Printed[] {
    const variant = this.#variants.mask(body.nodes, choices, extent);
    const reading = withoutSyntaxFlaws(this.file, readMasked(this.file, variant, 'helm', placeholderOrText), 'Helm');
    for (const reason of reading.notChecked) this.#reasons.add(reason);
    const printed = reading.documents.flatMap((written, index, all) => {
      // The lines of one item of a List are a list of one.
      const read = isList(written.value) ? partOf(written, [0], written.value[0] ?? null) : written;
      // A `define` with a kind but no metadata is a reference to an object, to be included in another.
      if (!isMapping(read.value) || (body.isDefine && !('metadata' in read.value))) return [];
      const own = extentOf(written, all[index + 1]);
      const conditions = conditionsOf(between(variant.pieces, ...own), this.#variants.roles);
      // Whoever includes a `define` may add to it.
      const included = body.isDefine && { conditional: true, value: markOpen({ ...read.value }) };
      return { document: { ...read, ...conditions, ...included }, choices, extent: own };
    });
    // A key is only certain to be repeated in a document that no branch divides.
    const whole = new Set(
      printed
        .filter(({ extent: own }) => unique(between(variant.pieces, ...own).map(({ branch }) => branch)).length < 2)
        .map(({ document }) => document.yaml),
    );
    const isCertain = ({ site }: Flaw) => !('document' in site) || whole.has(site.document.yaml);
    if (keepsFlaws) this.#flaws.push(reading.flaws.filter(isCertain));
    return printed;
  }

  #declares(block: Block): boolean {
    return this.#variants.roles.get(block)?.declares === true;
  }

  #pack(routes: readonly BranchRoute[], apart: number, length: number): Choices[] {
    const { sets, left } = pack(routes, Math.floor(apart), mostVariants(length));
    if (left)
      this.#reasons.add(`it has too many alternatives, so ${count(left, 'branch was', 'branches were')} left out`);
    return sets;
  }
}

/** The same for all readings of one object. */
const identityOf = ({ document }: Printed): string =>
  `${document.offsetOf([isMapping(document.value) && 'metadata' in document.value ? 'metadata' : 'kind'], 'key')} ${textAt(document.value, 'kind')}`;

const textOf = ({ document }: Printed): string => document.yaml?.text.trim() ?? '';
