import type { Report } from './report';
import { safeJson } from './safe-text';

export const render = (report: Report): string => safeJson(report);
