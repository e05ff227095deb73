import { engines } from './engines';

/** The catalog's patterns are few and plain. Only `\s` and `.` mean something else to JavaScript. */
const asJavaScript = (source: string): string =>
  source.replace(/\[(?:\\.|[^\]])+\]|\\.|\./g, (token) => {
    if (token === '.') return '[^\\n]';
    return token.replaceAll('\\s', token[0] === '[' ? '\\t\\n\\f\\r ' : '[\\t\\n\\f\\r ]');
  });

/** A pattern as Go reads it. One that does not compile takes anything, since the server refuses its CRD instead. */
export function goPattern(source: string): { test(text: string): boolean; toString(): string } {
  try {
    const compiled = engines.re2?.compile(source);
    if (!compiled) return new RegExp(asJavaScript(source), 'u');
    return { test: (text) => compiled.test(text), toString: () => source };
  } catch {
    return /(?:)/;
  }
}
