import type { Report } from '../findings/finding';
import { safeJson } from './safe-text';

export const render = (report: Report): string => safeJson(report);
