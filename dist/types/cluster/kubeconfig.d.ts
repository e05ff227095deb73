import type { RequestOptions } from 'node:https';
export interface ClusterAccess {
    readonly kubeconfig?: string;
    readonly context?: string;
}
export interface Connection {
    /** Without a final slash. */
    readonly server: string;
    /** With the certificates and credentials. */
    readonly options: RequestOptions;
}
export declare function connectionFor({ kubeconfig, context }: ClusterAccess): Promise<Connection>;
