import type { Behaviour } from '../../rules/behaviour';

export const behaviour: Behaviour = {};
