import type { SourceFile } from '../../tree/source-file';
import { type Document, type Part, type Reading, unread } from '../document';
import { isMapping, type Path, type Value } from '../value';
import { readNestedYaml } from '../yaml/read-yaml';
import { readHeredoc } from './heredoc';
import type { BlockSyntax, Expression, Load } from './syntax';

/** An HCL object or block body. */
class HclDocument implements Document {
  readonly form = 'terraform';
  readonly value: Value;

  constructor(
    readonly file: SourceFile,
    protected readonly root: Expression,
  ) {
    this.value = root.value;
  }

  offsetOf(path: Path, part: Part): number {
    let [expression, offset] = [this.root, this.root.start];
    for (const [depth, step] of path.entries()) {
      const entry = expression.entries?.get(step);
      if (!entry) break;
      expression = entry.expression;
      const isOnValue = part === 'value' && depth === path.length - 1 && !expression.entries;
      offset = isOnValue ? expression.start : entry.keyStart;
    }
    return offset;
  }
}

/** A block at the top of a Terraform file. Its value holds its attributes, and a list for each type of nested block. */
export class TerraformBlock extends HclDocument {
  /** `resource`, `variable`, `locals`, `module` and so on; `values` for the attributes of a `.tfvars` file. */
  readonly type: string;
  readonly labels: readonly string[];

  constructor(file: SourceFile, { type, labels, body }: BlockSyntax) {
    super(file, body);
    [this.type, this.labels] = [type, labels];
  }

  /** The object at `path`, or the YAML there: a heredoc, a string, or the argument of `yamlencode` or `yamldecode`. */
  read(...path: Path): Reading {
    const expression = this.#innermostAt(path);
    if (expression?.heredoc) return readHeredoc(this.file, expression.heredoc);
    if (typeof expression?.value === 'string') return readNestedYaml({ document: this, path }, expression.value);
    if (!expression || !isMapping(expression.value)) return unread();
    return { ...unread(), documents: [new HclDocument(this.file, expression)] };
  }

  /** The file that the value at `path` comes from. */
  loadAt(...path: Path): Load | undefined {
    return this.#innermostAt(path)?.load;
  }

  #innermostAt(path: Path): Expression | undefined {
    let expression = path.reduce<Expression | undefined>((at, step) => at?.entries?.get(step)?.expression, this.root);
    while (expression?.argument) expression = expression.argument;
    return expression;
  }
}
