import ignore from 'ignore';
import picomatch from 'picomatch';
import { Field } from '../../manifests/field';
import type { Sources } from '../../manifests/sources';
import { fromOwnRoot, rootOf } from '../../tree/checkouts';
import { directoryOf, nameOf } from '../../tree/paths';
import { cached, groupBy, lazy } from '../../util/collections';

/** A directory, and the values of the variables with which a path leads to it. */
interface Fit {
  readonly directory: string;
  readonly variables: ReadonlyMap<string, string>;
}

/** The directories and files of a tree, for paths and globs that manifests name. */
export class Layout {
  readonly #directories = lazy(() => {
    const directories = new Set(['.']);
    for (const path of this.#paths()) {
      for (let above = directoryOf(path); !directories.has(above); above = directoryOf(above)) directories.add(above);
    }
    return directories;
  });
  readonly #children = lazy(() => groupBy([...this.#directories()].slice(1), directoryOf));
  readonly #fitting = new Map<string, readonly Fit[]>();
  readonly #matches = new Map<string, string[]>();

  readonly #sourceIgnores = lazy(() =>
    this.sources.filesAt(/(?:^|\/)\.sourceignore$/).map(({ path, text }) => ({
      prefix: path.slice(0, -'.sourceignore'.length),
      patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(text),
    })),
  );

  /** How many globs it has been asked for, so that a caller can tell whether some work depended on the tree. */
  questions = 0;

  readonly #others = new Map<string, Layout>();

  /** Paths start at `root`, the top of one checkout. Globs match only that checkout's files. */
  constructor(
    private readonly sources: Sources,
    private readonly root = '.',
  ) {}

  /** The layout of the checkout that holds a path. */
  around(path: string): Layout {
    const root = rootOf(path);
    return root === this.root ? this : cached(this.#others, root, () => new Layout(this.sources, root));
  }

  has(directory: string): boolean {
    return this.around(this.#whole(directory)).#directories().has(fromOwnRoot(directory));
  }

  foldersIn(directory: string): readonly string[] {
    return this.around(this.#whole(directory)).#children().get(fromOwnRoot(directory)) ?? [];
  }

  /** Whether Flux leaves a file out of what it fetches: https://fluxcd.io/flux/components/source/gitrepositories/#excluding-files */
  isSourceIgnored(path: string): boolean {
    const file = this.#whole(path);
    return this.#sourceIgnores().some(
      ({ prefix, patterns }) =>
        file.startsWith(prefix) && rootOf(prefix) === rootOf(file) && patterns.ignores(file.slice(prefix.length)),
    );
  }

  directoriesAt(glob: string): readonly string[] {
    this.questions++;
    return cached(this.#matches, `${glob}/`, () => matching(this.#directories(), glob, {}));
  }

  /** The directories that fit a path in which whole segments are variables, with the values that make them fit. */
  directoriesLike(path: string, variable: RegExp): readonly Fit[] {
    this.questions++;
    return cached(this.#fitting, `${variable.source} ${path}`, () => {
      const segments = path.replace(/^\.?\/|\/$/g, '').split('/');
      const names = segments.map((segment) => variable.exec(segment)?.[1]);
      // A path that starts with a variable would fit anything.
      if (names[0] || segments.some((segment, index) => !names[index] && segment.includes('{'))) return [];
      let found = ['.'];
      for (const [index, segment] of segments.entries()) {
        const fits = (child: string) => (names[index] ? !nameOf(child).startsWith('.') : nameOf(child) === segment);
        found = found.flatMap((directory) => this.#children().get(directory)?.filter(fits) ?? []);
      }
      return found.map((directory) => ({
        directory,
        variables: new Map(
          directory.split('/').flatMap((text, index) => (names[index] ? [[names[index], text] as const] : [])),
        ),
      }));
    });
  }

  /** A star matches slashes too, as in Argo CD's file generator. */
  filesAt(glob: string): string[] {
    this.questions++;
    return cached(this.#matches, glob, () => matching(this.#paths(), glob, { bash: true }));
  }

  /** The first document of a file. */
  read(path: string | undefined): Field | undefined {
    const file = path === undefined ? undefined : this.sources.file(this.#whole(path));
    const document = file && this.sources.read(file).documents[0];
    return document && Field.in(document);
  }

  #whole(path: string): string {
    return this.root === '.' ? path : `${this.root}/${path}`;
  }

  *#paths(): Generator<string> {
    for (const path of this.sources.tree.keys()) if (rootOf(path) === this.root) yield fromOwnRoot(path);
  }
}

function matching(paths: Iterable<string>, written: string, options: picomatch.PicomatchOptions): string[] {
  const glob = written.replace(/^\.?\/|\/$/g, '');
  if (!glob) return [];
  const { base } = picomatch.scan(glob);
  const matches = picomatch(glob, options);
  return [...paths].filter((path) => path.startsWith(base) && matches(path));
}
