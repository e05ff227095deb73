import type { Tree } from '../../tree/source-file';
import type { Sources } from '../sources';

/** The directory of the chart that has `path` among its templates. A `templates` folder alone makes no chart. */
export function chartOf(path: string, tree: Tree): string | undefined {
  for (let at = path.lastIndexOf('templates/'); at >= 0; at = at ? path.lastIndexOf('templates/', at - 1) : -1) {
    const prefix = path.slice(0, at);
    if ((!at || prefix.endsWith('/')) && tree.get(`${prefix}Chart.yaml`)?.exists) return prefix.slice(0, -1) || '.';
  }
  return undefined;
}

export const isChart = (sources: Sources, directory: string): boolean =>
  sources.file(directory === '.' ? 'Chart.yaml' : `${directory}/Chart.yaml`) !== undefined;
