export function matchesWhole(pattern: string, text: string): boolean {
  if (pattern === text) return true;
  if (/^[\w-]*$/.test(pattern)) return false;
  try {
    return new RegExp(`^(?:${pattern})$`).test(text);
  } catch {
    return false;
  }
}
