import type { Release } from '../catalog/releases';
import { handOverFor } from '../conversions/conversion';
import { canBump } from '../fixes/pins';
import type { Move } from '../rules/upgrades/notes';
import { project } from '../util/project';

/** The run of `fix` that makes a stage's pull request. It hands over no other operator's resources on the way. */
export function fixCommand({ operator, snapshot }: Move, release: Release, flags: readonly string[] = []): string {
  const hasOthers = snapshot.resources.some((resource) => handOverFor(resource, undefined)?.successor === operator.id);
  const from = hasOthers && !flags.includes('--bump') ? [`--from ${operator.id}`] : [];
  return [`${project.name} fix`, ...from, `--to ${operator.id}=${release}`, ...flags, '--write'].join(' ');
}

/** `--bump`, if there is a pin that it can move. */
export const bumpFlag = ({ pins, to }: Move): string[] => (pins.some((pin) => canBump(pin, to)) ? ['--bump'] : []);
