import { groupBy } from '../../util/collections';
import type { Sources } from '../../manifests/sources';
import type { TerraformBlock } from '../../manifests/terraform/block';
import { blocksIn } from '../../manifests/terraform/read-terraform';
import { isMapping, isOpen, Unknown } from '../../manifests/value';
import { directoriesAbove, directoryOf, nameOf, resolveIn } from '../../tree/paths';
import type { SourceFile } from '../../tree/source-file';
import { Field } from '../../manifests/field';

const mostNested = 8;

/** Past this many callers of one module, the others are left out. */
const mostScopes = 256;

const reference = /^(var|local|each)((?:\.[\w-]+|\["[^"]+"\])+)$/;

/** An entry of `for_each`. */
type ForEachEntry = readonly [key: string, value: Field];

/** One use of a module, with the values that its variables have there. */
class ModuleScope {
  constructor(
    private readonly blocks: (name: string) => readonly TerraformBlock[],
    private readonly given: (name: string) => Field | undefined,
    /** The directory that Terraform is run in. */
    readonly root: string,
    /** The `.tfvars` file or module call that tells it from the others of that root. */
    readonly label?: string,
  ) {}

  /** What a reference, or a template of references, stands for. Any other expression stays unknown. */
  resolve(field: Field, entry?: ForEachEntry, depth = 0): Field {
    if (!(field.value instanceof Unknown) || depth > mostNested) return field;
    const lookUp = (expression: string): Field | undefined => {
      const [, kind, rest = ''] = reference.exec(expression.trim()) ?? [];
      const [name, ...keys] = Array.from(rest.matchAll(/\.([\w-]+)|"([^"]+)"/g), (match) => match[1] ?? match[2] ?? '');
      if (name === undefined) return undefined;
      const ofEntry = name === 'key' ? field.as(entry?.[0]) : entry?.[1];
      const start = kind === 'each' ? ofEntry : this.#named(kind, name);
      const found = keys.reduce(
        (at, key) => at && this.resolve(at.at(key), entry, depth + 1),
        start && this.resolve(start, entry, depth + 1),
      );
      return found?.value === undefined ? undefined : found;
    };
    const { text } = field.value;
    const whole = lookUp(text);
    if (whole) return whole;
    let source: Field | undefined;
    const filled = text.replace(
      /\$\{([^{}]*)\}/g,
      (written, expression) => (source = lookUp(expression))?.text ?? written,
    );
    return source && !filled.includes('${') ? source.as(filled) : field;
  }

  /** A mapping with the references in it resolved. */
  resolveWithin(field: Field): Field {
    if (!isMapping(field.value) || isOpen(field.value)) return this.resolve(field);
    const entries = new Map(field.entries.map(([key, child]) => [key, this.resolveWithin(child)]));
    const value = Object.fromEntries(Array.from(entries, ([key, child]) => [key, child.value ?? null]));
    return new Field(value, ([key, ...rest]) => (entries.get(String(key))?.at(...rest) ?? field).site);
  }

  #named(kind: string | undefined, name: string): Field | undefined {
    const blocks = this.blocks(name);
    const locals = blocks.filter(({ type }) => type === 'locals');
    const variables = blocks.filter(({ type, labels }) => type === 'variable' && labels[0] === name);
    return kind === 'local' ? attributeIn(locals, name) : (this.given(name) ?? attributeIn(variables, 'default'));
  }
}

const attributeIn = (blocks: readonly TerraformBlock[], name: string): Field | undefined =>
  blocks.map((block) => Field.in(block).at(name)).findLast(({ value }) => value !== undefined);

const isLoadedByItself = ({ path }: SourceFile): boolean => /^terraform\.tfvars$|\.auto\.tfvars$/.test(nameOf(path));

/** The Terraform modules of a tree, and what calls each. */
export class TerraformModules {
  readonly #byDirectory: ReadonlyMap<string, readonly SourceFile[]>;

  constructor(
    private readonly files: readonly SourceFile[],
    private readonly sources: Sources,
  ) {
    this.#byDirectory = groupBy(files, ({ path }) => directoryOf(path));
  }

  scopesOf(directory: string, depth = 0): ModuleScope[] {
    const own = this.#byDirectory.get(directory) ?? [];
    const blocks = (name: string) => this.#blocksNaming(name, own);
    const calls = depth < mostNested ? this.#callsOf(directory) : [];
    if (calls.length) {
      const scopes: ModuleScope[] = [];
      for (const call of calls) {
        if (scopes.length >= mostScopes) break;
        for (const caller of this.scopesOf(directoryOf(call.file.path), depth + 1)) {
          const given = (name: string) => {
            const argument = attributeIn([call], name);
            return argument && caller.resolve(argument);
          };
          const label = [caller.label, calls.length > 1 && call.labels[0]].filter(Boolean).join('/');
          scopes.push(new ModuleScope(blocks, given, caller.root, label));
        }
      }
      return scopes;
    }
    const rootWith = (chosen: readonly SourceFile[], label?: string) => {
      const files = [...own.filter(isLoadedByItself), ...chosen];
      return new ModuleScope(blocks, (name) => attributeIn(this.#blocksNaming(name, files), name), directory, label);
    };
    const named = this.files.filter(
      (file) =>
        file.path.endsWith('.tfvars') &&
        !(own.includes(file) && isLoadedByItself(file)) &&
        this.#moduleOf(file) === directory,
    );
    return named.length ? named.map((file) => rootWith([file], file.path)) : [rootWith([])];
  }

  /** The nearest directory at or above a `.tfvars` file that holds a module. */
  #moduleOf({ path }: SourceFile): string {
    const holdsModule = (directory: string) =>
      this.#byDirectory.get(directory)?.some((file) => !file.path.endsWith('.tfvars'));
    return directoriesAbove(path).find(holdsModule) ?? '.';
  }

  #callsOf(directory: string): TerraformBlock[] {
    const isCall = (block: TerraformBlock) => {
      const source = block.type === 'module' ? Field.in(block).at('source').text : undefined;
      const from = directoryOf(block.file.path);
      return source?.startsWith('.') && from !== directory && resolveIn(from, source) === directory;
    };
    return this.#blocksNaming(
      nameOf(directory),
      this.files.filter(({ text }) => /\bsource\s*=\s*"\./.test(text)),
    ).filter(isCall);
  }

  #blocksNaming(name: string, files: readonly SourceFile[]): TerraformBlock[] {
    return files.filter(({ text }) => text.includes(name)).flatMap((file) => blocksIn(this.sources.read(file)));
  }
}
