import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { cached } from '../util/collections';
import { codeOf } from '../util/errors';
import { limits } from '../util/limits';
import { count } from '../util/words';
import type { ChartFiles } from './chart-files';

/** All that Helm's output depends on, besides the chart. */
export interface HelmInput {
  readonly name: string;
  readonly flags: readonly string[];
  /** The text of each values file. */
  readonly values: readonly string[];
}

/** `failure` completes "not rendered, because ...". */
export type HelmResult = { readonly output: string } | { readonly failure: string; readonly isLasting?: boolean };

/** Runs `helm template` on copies of charts, in a directory that only this user can read. */
export class Helm {
  readonly #directory = mkdtempSync(join(tmpdir(), 'secrets-preflight-'));
  readonly #copies = new Map<ChartFiles, string>();
  readonly #deadline = Date.now() + limits.renderAllSeconds * 1000;
  #names = 0;
  #lastingFailure: HelmResult | undefined;

  async template(chart: ChartFiles, { name, flags, values }: HelmInput): Promise<HelmResult> {
    if (this.#lastingFailure) return this.#lastingFailure;
    const timeout = Math.min(limits.renderChartSeconds * 1000, this.#deadline - Date.now());
    if (timeout <= 0) return { failure: `rendering had used up its ${limits.renderAllSeconds} seconds` };
    const copy = cached(this.#copies, chart, () => this.#copy(chart));
    const valueFlags = values.map((text) => `--values=${this.#write(`values-${this.#names++}.json`, text)}`);
    // A values schema may refer to a URL, which Helm would fetch.
    const args = [
      'template',
      '--skip-schema-validation',
      '--skip-tests',
      ...valueFlags,
      ...flags,
      '--',
      name,
      `./${copy}`,
    ];
    const result = await this.#run(args, timeout);
    if ('isLasting' in result) this.#lastingFailure = result;
    return result;
  }

  close(): void {
    rmSync(this.#directory, { recursive: true, force: true });
  }

  #copy({ files }: ChartFiles): string {
    const name = `chart-${this.#names++}`;
    for (const [path, file] of files) this.#write(join(name, path), file.bytes());
    return name;
  }

  #write(path: string, content: string | Uint8Array): string {
    mkdirSync(dirname(join(this.#directory, path)), { recursive: true });
    writeFileSync(join(this.#directory, path), content);
    return path;
  }

  #run(args: readonly string[], timeout: number): Promise<HelmResult> {
    // Helm gets none of the user's plugins, repositories, credentials or clusters.
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('HELM_'));
    const homes = ['PLUGINS', 'CONFIG_HOME', 'CACHE_HOME', 'DATA_HOME'].map((name) => [
      `HELM_${name}`,
      join(this.#directory, 'empty'),
    ]);
    const env = { ...Object.fromEntries([...inherited, ...homes]), HELM_NO_PLUGINS: '1', KUBECONFIG: devNull };
    const options = { cwd: this.#directory, env, timeout, killSignal: 'SIGKILL', maxBuffer: limits.fileBytes } as const;
    return new Promise((resolve) => {
      execFile('helm', args, options, (error, output, stderr) => {
        if (!error) resolve({ output });
        else if (codeOf(error) === 'ENOENT') resolve({ failure: '`helm` is not on PATH', isLasting: true });
        else if (codeOf(error) === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') resolve({ failure: 'Helm printed too much' });
        else if (error.killed)
          resolve({ failure: `Helm took more than ${count(Math.ceil(timeout / 1000), 'second')}` });
        else if (stderr.includes('unknown flag')) resolve({ failure: 'Helm is older than 3.16', isLasting: true });
        else resolve({ failure: causeIn(stderr) });
      });
    });
  }
}

const causes: readonly (readonly [RegExp, string])[] = [
  [/execution error at/, 'the chart stopped itself with `fail` or `required`'],
  [/missing in charts\/ directory/, 'its dependencies are not in `charts/`, and nothing is downloaded'],
  [/YAML parse error/, 'Helm printed text that is not YAML'],
  [/parse error at/, 'Helm cannot parse a template'],
  [/nil pointer evaluating|invalid value; expected|wrong type for value/, 'a template needs a value that is not set'],
  [/no template "/, 'a template includes one that is not defined'],
  [/chart requires kubeVersion/, "the chart's `kubeVersion` excludes the one that Helm assumes"],
  [/release name/, 'Helm refuses the release name'],
];

/** Helm's own message may quote values, so only its kind and its place are passed on. */
function causeIn(stderr: string): string {
  const cause = causes.find(([sign]) => sign.test(stderr))?.[1] ?? '`helm template` failed';
  const place =
    /^Error: (?:template: |execution error at \(|parse error at \(|YAML parse error on )?[\w.-]+\/([\w./-]+(?::\d+)?)/m.exec(
      stderr,
    )?.[1];
  return place?.includes('templates/') ? `${cause} (${place})` : cause;
}
