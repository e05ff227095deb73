import type { Finding, Place } from '../findings/finding';
import { severities, type Severity } from '../rules/rule';
import { groupBy, unique } from '../util/collections';
import { count, listed } from '../util/words';
import { newFindings } from './groups';
import type { ReportContext } from './rendering';
import type { Report } from './report';
import { safeLine } from './safe-text';
import { effectLabels, explanationOf, hasMoved } from './wording';

export interface Annotation {
  readonly severity: Severity;
  /** From the root of the repository. */
  readonly file: string;
  readonly line: number;
  readonly column?: number;
  readonly title: string;
  readonly message: string;
}

const keyOf = ({ file, line }: Place): string => `${line}:${file}`;

/** For the new findings: worst first, and within a level those that the reviewer sees in the diff. */
export function annotationsOf(report: Report, rendering: ReportContext): Annotation[] {
  const { fromRoot = (file) => file, touches = () => false } = rendering;
  const findings = newFindings(report);
  const pins = new Set(report.operators.filter(hasMoved).flatMap(({ source }) => (source ? keyOf(source) : [])));
  const inDiff = (place: Place) => touches(place.file) || pins.has(keyOf(place));

  // One line for each finding, so that a bump with its vendored CRDs does not use up the runner's ten.
  const triggersOf = ({ related }: Finding) =>
    related.filter(inDiff).filter((place, index) => index === 0 || pins.has(keyOf(place)));
  const triggers = groupBy(
    findings
      .filter((finding) => !inDiff(finding))
      .flatMap((finding) => triggersOf(finding).map((place) => ({ place, finding }))),
    ({ place }) => keyOf(place),
  );
  const annotations = [
    ...Array.from(triggers.values(), onTrigger),
    ...findings.filter(inDiff).map(onFinding),
    ...findings.filter((finding) => !inDiff(finding)).map(onFinding),
  ].map((annotation) => ({ ...annotation, file: fromRoot(annotation.file) }));
  return severities.flatMap((level) => annotations.filter(({ severity }) => severity === level));
}

// The runner cuts a message at 4,096 characters, and the Checks API refuses one past 64 kB.
const annotationText = (lines: readonly string[]): string => lines.map(safeLine).join('\n').slice(0, 4096);

const onFinding = (finding: Finding): Annotation => ({
  severity: finding.severity,
  file: finding.file,
  line: finding.line,
  column: finding.column,
  title: `${effectLabels[finding.effect]} (${finding.rule})`,
  message: annotationText(explanationOf(finding)),
});

/** An edited line that breaks a file outside the diff, such as an operator's pin. */
interface Trigger {
  readonly place: Place;
  readonly finding: Finding;
}

/** The worst finding comes first, and sets the level. */
function onTrigger(all: [Trigger, ...Trigger[]]): Annotation {
  const { file, line } = all[0].place;
  const { severity } = all[0].finding;
  const effects = all.map(({ finding }) => finding).filter((finding) => finding.severity === severity);
  const files = unique(effects.map((finding) => finding.file));
  return {
    severity,
    file,
    line,
    title: `This line ${severity === 'error' ? 'breaks' : 'affects'} ${count(files.length, 'file')} outside the diff`,
    message: annotationText([
      ...unique(effects.map(({ cause }) => cause)).slice(0, 5),
      `In ${listed(files, 'and', 10)}.`,
    ]),
  };
}
