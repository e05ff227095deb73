export const urlPath = (path: string): string => path.split('/').map(encodeURIComponent).join('/');
