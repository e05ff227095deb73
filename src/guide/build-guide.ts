import type { Analysis } from '../check';
import type { Guide } from './guide';

export async function guidesFor(_analysis: Analysis): Promise<Guide[]> {
  return [];
}
