import type { Guide } from '../guide/guide.js';
import type { ReportContext } from './rendering.js';
import type { Report } from './report.js';
export declare const formats: readonly ['text', 'json', 'markdown', 'github', 'sarif', 'junit', 'gitlab'];
export type Format = (typeof formats)[number];
/** In every format, the result is safe to print to a terminal or to a runner's log. */
export declare const render: (report: Report, format: Format, rendering?: ReportContext) => Promise<string>;
export declare const renderGuide: (guide: Guide, format: 'text' | 'markdown') => Promise<string>;
