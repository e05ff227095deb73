import ignore from 'ignore';
import picomatch from 'picomatch';
import { cached, groupBy, lazy } from '../../util/collections';
import type { Sources } from '../../manifests/sources';
import { directoryOf, nameOf } from '../../tree/paths';
import { Field } from '../../manifests/field';

/** A directory, and the values of the variables with which a path leads to it. */
interface Fit {
  readonly directory: string;
  readonly variables: ReadonlyMap<string, string>;
}

/** The directories and files of a tree, for paths and globs that manifests name. */
export class Layout {
  readonly #directories = lazy(() => {
    const directories = new Set(['.']);
    for (const path of this.sources.tree.keys()) {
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

  constructor(private readonly sources: Sources) {}

  has(directory: string): boolean {
    return this.#directories().has(directory);
  }

  foldersIn(directory: string): readonly string[] {
    return this.#children().get(directory) ?? [];
  }

  /** Whether Flux leaves a file out of what it fetches: https://fluxcd.io/flux/components/source/gitrepositories/#excluding-files */
  isSourceIgnored(file: string): boolean {
    return this.#sourceIgnores().some(
      ({ prefix, patterns }) => file.startsWith(prefix) && patterns.ignores(file.slice(prefix.length)),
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
    return cached(this.#matches, glob, () => matching(this.sources.tree.keys(), glob, { bash: true }));
  }

  /** The first document of a file. */
  read(path: string | undefined): Field | undefined {
    const file = path === undefined ? undefined : this.sources.file(path);
    const document = file && this.sources.read(file).documents[0];
    return document && Field.in(document);
  }
}

function matching(paths: Iterable<string>, written: string, options: picomatch.PicomatchOptions): string[] {
  const glob = written.replace(/^\.?\/|\/$/g, '');
  if (!glob) return [];
  const { base } = picomatch.scan(glob);
  const matches = picomatch(glob, options);
  return [...paths].filter((path) => path.startsWith(base) && matches(path));
}
