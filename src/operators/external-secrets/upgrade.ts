import type { UpgradeNotes } from '../../guide/notes';

export const upgrade: UpgradeNotes = {};
