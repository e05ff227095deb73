import { type Field, firstSet } from '../../manifests/field';
import type { Repository } from '../repository';
import { type Program, type Programs, splitImage } from './programs';
import type { Use } from './use';

export const workloadKinds = ['Deployment', 'StatefulSet', 'DaemonSet'];

/** The containers of a workload that run one of the programs. */
export function containersIn<P extends Program>(
  workload: Field,
  programs: Programs<P>,
): Pick<Use<P>, 'program' | 'version' | 'flags'>[] {
  const pod = workload.at('spec', 'template');
  return pod.at('spec', 'containers').items.flatMap((container) => {
    const image = container.at('image');
    const { name, tag } = splitImage(image.spelling ?? '');
    const program = programs.byImage(name);
    const words = [...container.at('command').texts, ...container.at('args').texts];
    if (!program || program.distribution.helperCommands?.some((command) => words.includes(command))) return [];
    // A digest alone names no version, but charts label what they render.
    const label = (of: Field) => of.at('metadata', 'labels', 'app.kubernetes.io/version');
    const labelled =
      tag || program.distribution.chart?.appVersionIsOther ? undefined : firstSet(label(pod), label(workload));
    return [{ program, version: labelled ?? image.as(tag), flags: flagsIn(words) }];
  });
}

/** Joins `--name value` into `--name=value`. */
export const flagsIn = (words: readonly string[]): string[] =>
  words.flatMap((word, index) => {
    const next = words[index + 1];
    if (!word.startsWith('-')) return [];
    const flag = word.replace(/^-+/, '--');
    return next === undefined || next.startsWith('-') || word.includes('=') ? flag : `${flag}=${next}`;
  });

/** Workloads that run a program's image. */
export const images = <P extends Program>(repository: Repository, programs: Programs<P>): Use<P>[] =>
  repository
    .manifests(workloadKinds, programs.namesImage)
    .flatMap(({ field, location }) =>
      containersIn(field, programs).map((each) => ({ ...each, way: 'image tag', numbers: 'release', location })),
    );
