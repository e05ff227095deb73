import { inHours } from '../util/go/duration';
import type { Manifest } from '../manifests/manifest';
import { fieldName, type Path } from '../manifests/value';
import { isFilledInLater, settingFix } from './fields';
import type { Problem } from './rule';

/** For a field that the schema takes as any string and the operator reads as a Go duration. */
export function badDuration(manifest: Manifest, path: Path, text: string, outcome: string): Problem {
  const hours = inHours(text);
  return {
    site: manifest.siteOf(path),
    message: `\`${fieldName(path)}\` of ${manifest.title} is not a Go duration, so ${outcome}.`,
    advice: hours
      ? `Write \`${hours}\`: Go has no unit above hours.`
      : 'Write a number with `h`, `m` or `s`, such as `24h`.',
    severity: isFilledInLater(text) ? 'warning' : 'error',
    fix: hours ? settingFix(manifest, path, hours, 'Writes the same time in hours.') : undefined,
  };
}
