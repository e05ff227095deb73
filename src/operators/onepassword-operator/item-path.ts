export const isItemPath = (text: string): boolean => /^vaults\/[^/]+\/items\/[^/]+$/.test(text);

export const howToWriteItemPath = 'Write `vaults/VAULT/items/ITEM`, with the id in place of a title that has a `/`.';
