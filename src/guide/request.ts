import type { Options } from '../options';
import type { Guide } from './guide';
export async function guide(_o: Options & { operator: string; from?: string; to: string }): Promise<Guide> {
  throw new Error('x');
}
