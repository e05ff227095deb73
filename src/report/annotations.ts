import { groupBy, unique } from '../collections';
import type { Finding, Place, Report } from '../findings/finding';
import { type Severity, severities } from '../rules/rule';
import { count, listed } from '../words';
import { newFindings } from './groups';
import type { Rendering } from './rendering';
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
export function annotationsOf(report: Report, rendering: Rendering): Annotation[] {
  const { fromRoot = (file) => file, touches = () => false } = rendering;
  const findings = newFindings(report);
  const pins = new Set(report.operators.filter(hasMoved).flatMap(({ source }) => (source ? keyOf(source) : [])));
  const inDiff = (place: Place) => touches(place.file) || pins.has(keyOf(place));

  const triggers = groupBy(
    findings
      .filter((finding) => !inDiff(finding))
      .flatMap((finding) => finding.related.filter(inDiff).map((place) => ({ place, finding }))),
    ({ place }) => keyOf(place),
  );
  const annotations = [
    ...Array.from(triggers.values(), (effects) =>
      onTrigger(
        effects[0].place,
        effects[0].finding.severity,
        effects.map(({ finding }) => finding),
      ),
    ),
    ...findings.filter(inDiff).map(onFinding),
    ...findings.filter((finding) => !inDiff(finding)).map(onFinding),
  ].map((annotation) => ({ ...annotation, file: fromRoot(annotation.file) }));
  return severities.flatMap((level) => annotations.filter(({ severity }) => severity === level));
}

// The runner cuts a message at 4,096 characters, and the Checks API refuses one past 64 kB.
const messageOf = (lines: readonly string[]): string => lines.map(safeLine).join('\n').slice(0, 4096);

const onFinding = (finding: Finding): Annotation => ({
  severity: finding.severity,
  file: finding.file,
  line: finding.line,
  column: finding.column,
  title: `${effectLabels[finding.effect]} (${finding.rule})`,
  message: messageOf(explanationOf(finding)),
});

/** The edited line that breaks files outside the diff, such as an operator's pin. */
function onTrigger({ file, line }: Place, severity: Severity, effects: readonly Finding[]): Annotation {
  const files = unique(effects.map((finding) => finding.file));
  return {
    severity,
    file,
    line,
    title: `This line ${severity === 'error' ? 'breaks' : 'affects'} ${count(files.length, 'file')} outside the diff`,
    message: messageOf([...unique(effects.map(({ cause }) => cause)).slice(0, 5), `In ${listed(files, 'and', 10)}.`]),
  };
}
