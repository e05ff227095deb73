import { type SpawnSyncOptions, spawnSync } from 'node:child_process';

export interface Run extends Pick<SpawnSyncOptions, 'cwd' | 'env' | 'input'> {
  readonly command: readonly [string, ...string[]];
}

export function execute({ command: [program, ...args], ...options }: Run) {
  const result = spawnSync(program, args, { ...options, encoding: 'utf8', maxBuffer: 1 << 30 });
  // 1 is a verdict, for both programs. Anything else is a run that did not do the work.
  if (result.status !== 0 && result.status !== 1) {
    throw new Error(`${program} ${args.join(' ')}: ${result.error?.message ?? result.stderr}`);
  }
  return result;
}

/** Median wall times in milliseconds. The runs take turns, after one round that warms the file cache. */
export function timeInTurn<const T extends readonly Run[]>(runs: T, rounds: number): { [K in keyof T]: number } {
  const samples = runs.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, run] of runs.entries()) {
      const start = performance.now();
      execute(run);
      if (round) samples[index]?.push(performance.now() - start);
    }
  }
  return samples.map((times) => times.sort((a, b) => a - b)[times.length >> 1]) as { [K in keyof T]: number };
}

/** The peak resident size of a Node process, in megabytes. */
export function peakMemory({ command: [node, ...args], ...options }: Run): number {
  const hook = "process.on('exit',()=>process.stderr.write('maxRSS '+process.resourceUsage().maxRSS))";
  const { stderr } = execute({ ...options, command: [node, '--import', `data:text/javascript,${hook}`, ...args] });
  return Number(/maxRSS (\d+)$/.exec(stderr)?.[1]) / 1024;
}
