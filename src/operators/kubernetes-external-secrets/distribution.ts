import type { Distribution } from '../../context/distribution';

export const distribution: Distribution = { charts: [] };
