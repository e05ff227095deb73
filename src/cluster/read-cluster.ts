import type { Operator } from '../operators/operator';
import type { ClusterState } from './cluster-state';

export interface ClusterAccess {
  readonly kubeconfig?: string;
  readonly context?: string;
}

export async function readCluster(_access: ClusterAccess, _operators: readonly Operator[]): Promise<ClusterState> {
  throw new Error('not written yet');
}
