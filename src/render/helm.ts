import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { tooLarge } from '../tree/source-file';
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

export interface HelmFailure {
  /** Completes "not rendered, because ...". */
  readonly failure: string;
  /** Every further run would fail the same way. */
  readonly isLasting?: boolean;
}

export type HelmResult = { readonly output: string } | HelmFailure;

/** Pulls charts, and runs `helm template` on copies of them, in a directory that only this user can read. */
export class Helm {
  readonly #directory = mkdtempSync(join(tmpdir(), 'secrets-preflight-'));
  readonly #copies = new Map<ChartFiles, string>();
  readonly #deadline: number;
  #names = 0;
  #lastingFailure: HelmFailure | undefined;

  /** All runs together get `seconds`. */
  constructor(private readonly seconds: number) {
    this.#deadline = Date.now() + seconds * 1000;
  }

  /** The archive that `helm pull` downloads. */
  async pull(args: readonly string[]): Promise<Uint8Array | HelmFailure> {
    const destination = join(this.#directory, `pulled-${this.#names++}`);
    mkdirSync(destination);
    const result = await this.#run(
      ['pull', `--destination=${destination}`, ...args],
      limits.pullChartSeconds,
      pullCauseIn,
    );
    if ('failure' in result) return result;
    const path = join(destination, readdirSync(destination)[0] ?? '');
    return statSync(path).size > limits.fileBytes ? { failure: tooLarge } : readFileSync(path);
  }

  template(chart: ChartFiles, { name, flags, values }: HelmInput): Promise<HelmResult> {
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
    return this.#run(args, limits.renderChartSeconds, causeIn);
  }

  close(): void {
    rmSync(this.#directory, { recursive: true, force: true });
  }

  #copy({ files }: ChartFiles): string {
    const name = `chart-${this.#names++}`;
    for (const [path, file] of files) this.#write(join(name, path), file.bytes());
    // A chart that was pulled is one archive.
    return files.has('Chart.yaml') ? name : join(name, ...files.keys());
  }

  #write(path: string, content: string | Uint8Array): string {
    mkdirSync(dirname(join(this.#directory, path)), { recursive: true });
    writeFileSync(join(this.#directory, path), content);
    return path;
  }

  async #run(args: readonly string[], seconds: number, explain: (stderr: string) => string): Promise<HelmResult> {
    if (this.#lastingFailure) return this.#lastingFailure;
    const timeout = Math.min(seconds * 1000, this.#deadline - Date.now());
    if (timeout <= 0) return { failure: `rendering had used up its ${this.seconds} seconds` };
    // Helm gets none of the user's plugins, repositories, credentials or clusters.
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('HELM_'));
    const homes = ['HELM_PLUGINS', 'HELM_CONFIG_HOME', 'HELM_CACHE_HOME', 'HELM_DATA_HOME', 'DOCKER_CONFIG'].map(
      (name) => [name, join(this.#directory, 'empty')],
    );
    const env = { ...Object.fromEntries([...inherited, ...homes]), HELM_NO_PLUGINS: '1', KUBECONFIG: devNull };
    const options = { cwd: this.#directory, env, timeout, killSignal: 'SIGKILL', maxBuffer: limits.fileBytes } as const;
    const result = await new Promise<HelmResult>((resolve) => {
      execFile('helm', args, options, (error, output, stderr) => {
        if (!error) resolve({ output });
        else if (codeOf(error) === 'ENOENT') resolve({ failure: '`helm` is not on PATH', isLasting: true });
        else if (codeOf(error) === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') resolve({ failure: 'Helm printed too much' });
        else if (error.killed)
          resolve({ failure: `Helm took more than ${count(Math.ceil(timeout / 1000), 'second')}` });
        else if (stderr.includes('unknown flag')) resolve({ failure: 'Helm is older than 3.16', isLasting: true });
        else resolve({ failure: explain(stderr) });
      });
    });
    if ('isLasting' in result) this.#lastingFailure = result;
    return result;
  }
}

const causes: readonly (readonly [RegExp, string])[] = [
  [/execution error at/, 'the chart stopped itself with `fail` or `required`'],
  [/missing in charts\/ directory/, 'its dependencies are not in `charts/`, and only --pull-charts downloads them'],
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

const pullCauses: readonly (readonly [RegExp, string])[] = [
  [/\b40[13]\b|unauthorized|denied|credential/i, 'its repository asks for credentials, and none are sent'],
  [/dial tcp|x509|tls:|EOF|proxyconnect/, 'its repository cannot be reached'],
  [/not found|no chart|could not locate|unable to locate|\b404\b/i, 'its repository does not have it in that version'],
];

/** Helm's own message quotes the address, which may hold a password. */
const pullCauseIn = (stderr: string): string =>
  pullCauses.find(([sign]) => sign.test(stderr))?.[1] ?? '`helm pull` failed';
