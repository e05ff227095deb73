import { nameOf } from '../../tree/paths';
import type { FieldSite } from '../document';
import { listAt, type Path, textAt } from '../value';
import { type Kustomization, localPath } from './kustomization';

export const generatorFields = ['secretGenerator', 'configMapGenerator'] as const;

/** A file that a generator reads. */
export interface GeneratorFile {
  /** From the root. */
  readonly path: string;
  readonly site: FieldSite;
  /** The key that it fills. An env file names its own. */
  readonly key?: string;
}

export function generatorFilesOf(
  { fields, directory, siteOf }: Kustomization,
  field: (typeof generatorFields)[number],
): GeneratorFile[] {
  return listAt(fields, field).flatMap((generator, index) => {
    const entries: Path[] = [
      ['env'],
      ...['envs', 'files'].flatMap((list) => listAt(generator, list).map((_, item) => [list, item])),
    ];
    return entries.flatMap((entry): GeneratorFile | [] => {
      const text = textAt(generator, ...entry);
      if (!text) return [];
      const [key = '', reference = key] = entry[0] === 'files' ? text.split('=') : [text];
      const path = localPath(directory, reference);
      const site = siteOf([field, index, ...entry]);
      return path === undefined ? [] : { path, site, key: entry[0] === 'files' ? nameOf(key) : undefined };
    });
  });
}
