import { severities, type Severity } from '../rules/rule';
import { count, listed } from '../util/words';
import { type Annotation, annotationsOf } from './annotations';
import type { ReportContext } from './rendering';
import type { Report } from './report';
import { safeLine } from './safe-text';
import { render as renderText } from './text';

/** The runner keeps this many annotations of each level from one step. */
const mostPerLevel = 10;

export function render(report: Report, rendering: ReportContext): string {
  const { shown, leftOut } = withinRunnerLimit(annotationsOf(report, rendering));
  const note = leftOut.length > 0 ? `${leftOutNote(leftOut)} The report below has every finding.\n` : '';
  return shown.map(annotationCommand).join('') + note + renderText(report, rendering);
}

export function withinRunnerLimit(annotations: readonly Annotation[]) {
  const levels = severities.map((level) => annotations.filter(({ severity }) => severity === level));
  return {
    shown: levels.flatMap((level) => level.slice(0, mostPerLevel)),
    leftOut: levels.flatMap((level) => level.slice(mostPerLevel)),
  };
}

export const hasRoomFor = (level: Severity, shown: readonly Annotation[]): boolean =>
  shown.filter(({ severity }) => severity === level).length < mostPerLevel;

export function leftOutNote(leftOut: readonly Annotation[]): string {
  const totals = severities.flatMap((level) => {
    const { length } = leftOut.filter(({ severity }) => severity === level);
    return length > 0 ? count(length, `more ${level}`) : [];
  });
  return `GitHub shows ${mostPerLevel} annotations of each level for a step. Left out: ${listed(totals)}.`;
}

export const annotationCommand = ({ severity, file, line, column, title, message }: Annotation): string =>
  workflowCommand(severity, message, { file, line, col: column, title });

export function workflowCommand(
  name: string,
  message: string,
  properties: Record<string, string | number | undefined> = {},
): string {
  const pairs = Object.entries(properties).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}=${safeLine(String(value).replace(/[%\r\n:,]/g, encodeURIComponent))}`,
  );
  const head = pairs.length > 0 ? `${name} ${pairs.join(',')}` : name;
  return `::${head}::${safeLine(message.replace(/[%\r\n]/g, encodeURIComponent))}\n`;
}
