import picomatch from 'picomatch';
import { readYaml } from '../manifests/yaml/read-yaml';
import type { SourceFile } from '../tree/source-file';
import type { Config, ConfigFile } from './config';

export async function readConfig(file: SourceFile | undefined): Promise<Config> {
  const document = file && readYaml(file).documents[0];
  const matcher = (patterns: readonly string[]) =>
    picomatch(
      patterns.flatMap((pattern) => [pattern, `${pattern.replace(/\/$/, '')}/**`]),
      { dot: true },
    );
  return { ...(document?.value as ConfigFile | undefined), document, matcher };
}
