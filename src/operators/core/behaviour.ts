import type { Behaviour } from '../../rules/behaviour';

export const behaviour: Behaviour = { secretFields: { Secret: [['data'], ['stringData']] } };
