import type { Change } from '../../secrets/change';
import type { SourceFile } from '../../tree/source-file';

/** Whether the change adds or edits a file. Base and head share the others. */
export const isEdited = (file: SourceFile, { base }: Change): boolean => base.sources.tree.get(file.path) !== file;
