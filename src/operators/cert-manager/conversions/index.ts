import type { Conversion } from '../../../fixes/conversion';

export const conversions: readonly Conversion[] = [];
