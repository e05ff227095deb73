import { type Analysis } from '../findings/analysis.js';
import type { Report } from '../report/report.js';
import type { Options } from './options.js';
export declare const check: (options?: Options) => Promise<Report>;
export declare function reportOf(analysis: Analysis): Promise<Report>;
