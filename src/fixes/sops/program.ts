import { spawnSync } from 'node:child_process';
import { codeOf, UsageError } from '../../errors';
import { shellWord } from '../../words';
import { Declined } from '../edit';

// sops asks its editor again and again while the text is invalid.
const timeout = 120_000;

const noKey = 128;

/** Runs the user's own `sops`. What it says on standard error may quote the file, so that is never passed on. */
function sops(cwd: string, args: readonly string[], input = '', env: NodeJS.ProcessEnv = {}): string {
  const { error, status, stdout } = spawnSync('sops', args, {
    cwd,
    input,
    timeout,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (codeOf(error) === 'ENOENT')
    throw new UsageError('--decrypt needs `sops` on the PATH. Install it, or leave the option out.');
  if (codeOf(error) === 'ETIMEDOUT') throw new Declined('`sops` did not finish in time');
  if (status === noKey) throw new Declined('`sops` has no key that decrypts it');
  if (status !== 0) throw new Declined(`\`sops\` failed on it, with exit status ${status}`);
  return stdout;
}

export const decrypt = (cwd: string, path: string): string => sops(cwd, ['--decrypt', path]);

const copyInput = 'fs.writeFileSync(process.argv[1], fs.readFileSync(0))';

/** Replaces what an encrypted file holds. Editing, unlike encrypting anew, keeps the data key and all recipients. */
export function replaceContent(cwd: string, path: string, plaintext: string): void {
  const editor = [process.execPath, '-e', copyInput].map(shellWord).join(' ');
  sops(cwd, [path], plaintext, { EDITOR: editor, SOPS_EDITOR: editor });
}
