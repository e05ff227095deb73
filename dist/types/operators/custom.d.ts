import type { Conduct } from '../behaviour/behaviour.js';
import type { Operator } from './operator.js';
/** An operator as the config describes it. Fields are named by dotted paths. */
export interface CustomOperator {
    readonly id: string;
    readonly group: string;
    readonly kinds: Readonly<Record<string, CustomKind>>;
}
interface CustomKind {
    readonly clusterScoped?: boolean;
    readonly secret?: CustomSecret;
    readonly secretFields?: readonly string[];
    readonly immutableFields?: readonly string[];
    readonly references?: Readonly<Record<string, string>>;
}
interface CustomSecret {
    readonly name?: string;
    readonly type?: string;
    readonly keys?: string;
    readonly metadata?: string;
    readonly copies?: readonly ('labels' | 'annotations')[];
    readonly ownerReference?: boolean;
    readonly recreates?: boolean;
    readonly existing?: Conduct['existing'];
    readonly deletedWithResource?: boolean;
    readonly deletedWhenRetargeted?: boolean;
}
/** The JSON Schema of `CustomOperator`, which the config's schema includes. */
export declare const customOperatorSchema: {
    type: string;
    description: string;
    properties: object;
    required: readonly string[];
    additionalProperties: boolean;
};
export declare function describedOperator({ id, group, kinds }: CustomOperator): Operator;
export {};
