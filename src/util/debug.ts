/** With `PREFLIGHT_DEBUG=1`, says on standard error why something was passed over. It must not be given a value. */
export const debug: ((subject: string, reason: string) => void) | undefined = process.env.PREFLIGHT_DEBUG
  ? (subject, reason) => void process.stderr.write(`debug: ${JSON.stringify(subject)}: ${reason}\n`)
  : undefined;
