import { cached } from '../../collections';
import type { SourceFile } from '../../tree/source-file';
import { Field } from '../field';

/** Env files, and the scripts and makefiles that stand in for them. */
export const envFile =
  /(?:^|\/)(?:\.?env(?:rc)?(?:[.-](?!example|sample|template)[\w.-]+)?|[^/]+\.(?:env|properties|sh|mk|vars|conf)|versions?(?:\.txt)?|Makefile)$/i;

const assignment = /^[ \t]*(?:export[ \t]+)?([A-Za-z_][\w.]*)[ \t]*[:?]?=[ \t]*["']?([^\s"'#]*)/dgm;

const read = new WeakMap<SourceFile, ReadonlyMap<string, Field>>();

/** The last value that the file gives to each name. */
export const assignmentsIn = (file: SourceFile): ReadonlyMap<string, Field> =>
  cached(
    read,
    file,
    () =>
      new Map(
        Array.from(file.text.matchAll(assignment), ({ 1: name = '', 2: value, indices }) => [
          name,
          new Field(value, () => ({ file, offset: indices?.[2]?.[0] ?? 0 })),
        ]),
      ),
  );
