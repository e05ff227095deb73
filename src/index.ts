export { check } from './check';
export { UsageError } from './errors';
export type { Finding, OperatorRelease, Report } from './findings/finding';
export type { Options } from './options';
export { type Format, render } from './report';
