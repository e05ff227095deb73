import type { Guide } from '../guide/guide';
import type { ReportContext } from './rendering';
import type { Report } from './report';

export const formats = ['text', 'json', 'markdown', 'github', 'sarif', 'junit', 'gitlab'] as const;
export type Format = (typeof formats)[number];

type Renderer = (report: Report, rendering: ReportContext) => string | Promise<string>;

const renderers: Record<Format, () => Promise<{ render: Renderer }>> = {
  text: () => import('./text'),
  json: () => import('./json'),
  markdown: () => import('./markdown'),
  github: () => import('./github'),
  sarif: () => import('./sarif'),
  junit: () => import('./junit'),
  gitlab: () => import('./gitlab'),
};

/** In every format, the result is safe to print to a terminal or to a runner's log. */
export const render = async (report: Report, format: Format, rendering: ReportContext = {}): Promise<string> =>
  (await renderers[format]()).render(report, rendering);

export const renderGuide = async (guide: Guide, format: 'text' | 'markdown'): Promise<string> =>
  format === 'text'
    ? (await import('./text-guide')).guideText(guide)
    : `${(await import('./markdown-guide')).guidePage(guide)}\n`;
