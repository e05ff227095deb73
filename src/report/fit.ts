/** A part of a page that is shown whole, in its brief form, or not at all. It is never cut in the middle. */
export interface ReportSection {
  readonly brief: string;
  readonly full: string;
}

export const fixed = (text: string): ReportSection => ({ brief: text, full: text });

const sizeOf = (text: string): number => Buffer.byteLength(text) + '\n\n'.length;

/** The text of each section that fits in `bytes`. Sections come in order of importance, and brief forms go first. */
export function fit(sections: readonly ReportSection[], bytes: number): Map<ReportSection, string> {
  const chosen = new Map<ReportSection, string>();
  let left = bytes;
  for (const form of ['brief', 'full'] as const) {
    for (const section of sections) {
      const earlier = chosen.get(section);
      const growth = sizeOf(section[form]) - (earlier === undefined ? 0 : sizeOf(earlier));
      if (growth > left) continue;
      chosen.set(section, section[form]);
      left -= growth;
    }
  }
  return chosen;
}
