import type { ClusterState } from '../cluster-state';
import { SourceFile } from '../../tree/source-file';
import { Field } from '../../manifests/field';
import { containersIn } from './image';
import type { Program, Programs } from './programs';
import { releasesOf } from './versions';

const nowhere = { file: SourceFile.of('the cluster', ''), offset: 0 };

/** What the cluster runs. These fields are written in no file, so their sites are not for reports. */
export const liveObjects = (cluster: ClusterState | undefined): Field[] =>
  (cluster?.installed ?? []).map((object) => new Field(object, () => nowhere));

export const liveInstalls = <P extends Program>(cluster: ClusterState | undefined, programs: Programs<P>) =>
  liveObjects(cluster)
    .flatMap((workload) => containersIn(workload, programs))
    .map(({ program, version, flags }) => ({
      program,
      flags,
      releases: releasesOf(program, version.text ?? 'none').releases,
    }))
    .filter(({ releases }) => releases.length);
