import type { Operator } from '../catalog/operator.js';
import { type ClusterState } from '../deploy/cluster-state.js';
import { type ClusterAccess } from './kubeconfig.js';
export type { ClusterAccess };
export declare function readCluster(access: ClusterAccess, operators: readonly Operator[]): Promise<ClusterState>;
