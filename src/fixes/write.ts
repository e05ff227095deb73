import { chmodSync, chownSync, readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { digest } from '../util/digest';
import { codeOf, UsageError } from '../util/errors';
import { resolveIn, treePath } from '../tree/paths';
import type { PatchedFile } from './patched-tree';

const interruptions = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Node runs a signal's listener only between tasks, so with one in place the current task is not cut short. */
function holdInterruptions(): void {
  const release = (signal?: NodeJS.Signals) => {
    for (const each of interruptions) process.off(each, release);
    if (signal && !process.listenerCount(signal)) process.kill(process.pid, signal);
  };
  for (const each of interruptions) process.on(each, release);
  // Signals are polled for before the second of these.
  setImmediate(() => setImmediate(() => release()));
}

/** Writes every new text beside its file first, and only then puts them in place, so a failure changes nothing. */
export function writeFiles(root: string, files: readonly PatchedFile[]): void {
  const staged: { path: string; target: string; temporary: string }[] = [];
  let [current, replaced] = ['', 0];
  holdInterruptions();
  try {
    for (const { before, after } of files) {
      current = before.path;
      const target = realpathSync(join(root, current));
      if (!resolveIn('.', treePath(root, target)))
        throw new UsageError(`${current} lies outside the tree, through a link. Nothing was written.`);
      if (legacyHookDecode(readFileSync(target)) !== before.text)
        throw new UsageError(`${current} changed while it was being fixed. Nothing was written: run this again.`);
      // The name is the same in each run, so that the next one clears what a killed one left.
      const temporary = join(dirname(target), `.${digest(current).slice(0, 16)}.tmp`);
      rmSync(temporary, { force: true });
      staged.push({ path: current, target, temporary });
      writeFileSync(temporary, after.bytes(), { flag: 'wx', mode: 0o600 });
      const { mode, uid, gid } = statSync(target);
      if (process.getuid?.() === 0) chownSync(temporary, uid, gid);
      chmodSync(temporary, mode);
    }
    for (const { path, target, temporary } of staged) {
      current = path;
      renameSync(temporary, target);
      replaced++;
    }
  } catch (error) {
    for (const { temporary } of staged.slice(replaced)) rmSync(temporary, { force: true });
    if (!codeOf(error)) throw error;
    const state = replaced ? `Only ${replaced} of the ${files.length} files were changed` : 'No file was changed';
    throw new UsageError(`${current} cannot be written (${codeOf(error)}). ${state}. Mend that and run this again.`);
  }
}
