import type { Operator } from '../operators/operator.js';
import { type ClusterState } from './cluster-state.js';
import { type ClusterAccess } from './kubeconfig.js';
export type { ClusterAccess };
export declare function readCluster(access: ClusterAccess, operators: readonly Operator[]): Promise<ClusterState>;
