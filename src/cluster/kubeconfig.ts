import type { RequestOptions } from 'node:https';
import { KubeConfig } from '@kubernetes/client-node';
import { codeOf, messageOf, UsageError } from '../util/errors';
import { listed } from '../util/words';

export interface ClusterAccess {
  readonly kubeconfig?: string;
  readonly context?: string;
}

export interface Connection {
  /** Without a final slash. */
  readonly server: string;
  /** With the certificates and credentials. */
  readonly options: RequestOptions;
}

/** Where client-node turns when it finds no kubeconfig. */
const fallbackServer = 'http://localhost:8080';

export async function connectionFor({ kubeconfig, context }: ClusterAccess): Promise<Connection> {
  const config = load(kubeconfig);
  const name = context ?? config.getCurrentContext();
  if (!config.getContextObject(name)) {
    const names = config.getContexts().map((each) => each.name);
    throw new UsageError(
      `The kubeconfig has no ${name ? `context "${name}"` : 'current context'}. ` +
        (names.length ? `Choose ${listed(names, 'or')} with --context.` : 'Give one that has, with --kubeconfig.'),
    );
  }
  config.setCurrentContext(name);
  const server = config.getCurrentCluster()?.server.replace(/\/+$/, '');
  if (!server || !URL.canParse(server))
    throw new UsageError(`The context "${name}" names no server. Mend the kubeconfig.`);

  const options: RequestOptions = {};
  try {
    await config.applyToHTTPSOptions(options);
  } catch (error) {
    // A JSON error would quote the output of a credential plugin.
    const cause = error instanceof SyntaxError ? 'its plugin printed no JSON' : messageOf(error).split('\n')[0];
    throw new UsageError(
      `The credentials of the context "${name}" could not be loaded: ${cause}. Mend the kubeconfig.`,
    );
  }
  return { server, options };
}

/** By the error's code alone, since the parser's message quotes the file, credentials included. */
function problemWith(code: string | undefined): string {
  if (!code) return 'is not valid';
  return code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})`;
}

function load(file: string | undefined): KubeConfig {
  const config = new KubeConfig();
  const title = file ? `The kubeconfig ${file}` : 'The kubeconfig';
  try {
    if (file) config.loadFromFile(file);
    else config.loadFromDefault(undefined, true);
  } catch (error) {
    throw new UsageError(`${title} ${problemWith(codeOf(error))}. Check it with \`kubectl config view\`.`);
  }
  const isFallback =
    config.getCurrentContext() === 'loaded-context' && config.getCurrentCluster()?.server === fallbackServer;
  if (!file && isFallback)
    throw new UsageError('No kubeconfig was found. Give one with --kubeconfig, or set KUBECONFIG.');
  return config;
}
