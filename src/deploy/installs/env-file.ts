import { perFile } from '../../tree/source-file';
import { Field } from '../../manifests/field';

/** Env files, and the scripts and makefiles that stand in for them. */
export const envFile =
  /(?:^|\/)(?:\.?env(?:rc)?(?:[.-](?!example|sample|template)[\w.-]+)?|[^/]+\.(?:env|properties|sh|mk|vars|conf)|versions?(?:\.txt)?|Makefile)$/i;

const assignment = /^[ \t]*(?:export[ \t]+)?([A-Za-z_][\w.]*)[ \t]*[:?]?=[ \t]*["']?([^\s"'#]*)/dgm;

/** The last value that the file gives to each name. */
export const assignmentsIn = perFile<ReadonlyMap<string, Field>>((file) => {
  const assignments = new Map<string, Field>();
  for (const { 1: name = '', 2: value, indices } of file.text.matchAll(assignment)) {
    assignments.set(name, new Field(value, () => ({ file, offset: indices?.[2]?.[0] ?? 0 })));
  }
  return assignments;
});
