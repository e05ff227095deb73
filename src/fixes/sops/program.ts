import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, UsageError } from '../../util/errors';
import type { SourceFile } from '../../tree/source-file';
import { shellWord } from '../../util/words';
import { Declined } from '../../manifests/edit';

// sops asks its editor again and again while the text is invalid.
const timeout = 120_000;

const noKey = 128;
const settings = 'settings.yaml';
const copyInput = 'fs.writeFileSync(process.argv[1], fs.readFileSync(0))';

/** Runs the user's own `sops`. What it says on standard error may quote the file, so that is never passed on. */
function sops(directory: string, args: readonly string[], input = '', env: NodeJS.ProcessEnv = {}): string {
  const { error, status, stdout } = spawnSync('sops', ['--config', join(directory, settings), ...args], {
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

/** A copy of an encrypted file in a private directory, for `sops` to work on. */
export class SopsCopy {
  readonly #path: string;

  constructor(
    private readonly directory: string,
    { path, text }: SourceFile,
  ) {
    // sops tells the format by the extension, and lays the whole file out anew.
    const format = /\.json$/i.test(path) ? 'json' : 'yaml';
    const indent = /^( +)\S/m.exec(text.slice(format === 'json' ? 0 : text.search(/^sops:/m)))?.[1]?.length;
    writeFileSync(join(directory, settings), JSON.stringify({ stores: indent ? { [format]: { indent } } : {} }));
    this.#path = join(directory, `copy.${format}`);
    this.text = text;
  }

  get text(): string {
    return readFileSync(this.#path, 'utf8');
  }

  set text(text: string) {
    writeFileSync(this.#path, text);
  }

  decrypt(): string {
    return sops(this.directory, ['--decrypt', this.#path]);
  }

  /** Editing, unlike encrypting anew, keeps the data key and all recipients, and needs only one of their keys. */
  replaceContent(plaintext: string): void {
    const editor = [process.execPath, '-e', copyInput].map(shellWord).join(' ');
    sops(this.directory, [this.#path], plaintext, { EDITOR: editor, SOPS_EDITOR: editor, TMPDIR: this.directory });
  }
}
