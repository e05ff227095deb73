import { type CustomKind, customKindsOf } from '../catalog/custom-kinds';
import type { Operator } from '../catalog/operator';
import { clusterPath, type ClusterState } from '../deploy/cluster-state';
import { argoCd, kustomizeController } from '../deploy/gitops/tools';
import { workloadKinds } from '../deploy/installs/image';
import { Programs } from '../deploy/installs/programs';
import { listAt, type Mapping, textAt } from '../manifests/value';
import { programOf } from '../releases/pins';
import { behaviourOf } from '../secrets/behaviour';
import { commonSecretFields } from '../secrets/parts';
import type { NotChecked } from '../tree/not-checked';
import { cached } from '../util/collections';
import { UsageError } from '../util/errors';
import { ClusterApi, ApiRefusal } from './api';
import { type ClusterAccess, connectionFor } from './kubeconfig';
import { trimArgoSettings, trimCrd, trimObject, trimSecret, trimWorkload } from './trim';

export type { ClusterAccess };

/** No operator writes these, and Helm's can outnumber all others. */
const writableSecrets = 'type!=helm.sh/release.v1';

export async function readCluster(access: ClusterAccess, operators: readonly Operator[]): Promise<ClusterState> {
  const api = new ClusterApi(await connectionFor(access));
  try {
    return await new ClusterReader(api, await groupsOf(api)).read(operators);
  } finally {
    api.close();
  }
}

/** By API group, its versions, the preferred one first. Every signed-in user may ask. */
async function groupsOf(api: ClusterApi): Promise<Map<string | undefined, string[]>> {
  const answer = await api.get('/apis').catch((error: unknown) => {
    if (!(error instanceof ApiRefusal)) throw error;
    const advice = error.status === 403 ? 'Give the context valid credentials.' : 'Check the server in the kubeconfig.';
    throw new UsageError(`The cluster at ${api.host} does not list its APIs: ${error.message}. ${advice}`);
  });
  return new Map(
    listAt(answer, 'groups').map((group) => [
      textAt(group, 'name'),
      listAt(group, 'versions').flatMap((version) => textAt(version, 'groupVersion') ?? []),
    ]),
  );
}

class ClusterReader {
  readonly #notChecked: NotChecked[] = [];
  readonly #absentKinds = new Set<string>();
  readonly #unreadKinds = new Set<string>();
  readonly #resourceLists = new Map<string, Promise<Mapping | undefined>>();

  constructor(
    private readonly api: ClusterApi,
    private readonly groups: ReadonlyMap<string | undefined, readonly string[]>,
  ) {}

  async read(operators: readonly Operator[]): Promise<ClusterState> {
    const [kinds, installed, secrets] = await Promise.all([
      Promise.all(operators.flatMap(customKindsOf).map((each) => this.#readKind(each))),
      this.#readInstalled(operators),
      this.#unlessRefused(
        'Secrets could not be listed',
        this.api.list('/api/v1/secrets', trimSecret, { metadataOnly: true, fieldSelector: writableSecrets }),
      ),
    ]);
    return {
      crds: kinds.flatMap(({ crd }) => (crd ? [crd] : [])),
      objects: kinds.flatMap(({ objects }) => objects ?? []),
      secrets: secrets ?? [],
      installed,
      absentKinds: this.#absentKinds,
      unreadKinds: this.#unreadKinds,
      notChecked: this.#notChecked.sort((a, b) => a.reason.localeCompare(b.reason, 'en')),
    };
  }

  async #readKind({ operator, group, kind }: CustomKind): Promise<{ crd?: Mapping; objects?: Mapping[] }> {
    for (const apiVersion of this.groups.get(group) ?? []) {
      const served = await cached(this.#resourceLists, apiVersion, () =>
        this.#unlessRefused(`the kinds of ${apiVersion} could not be listed`, this.api.get(`/apis/${apiVersion}`)),
      );
      if (!served) {
        this.#unreadKinds.add(`${group}/${kind}`);
        return {};
      }
      const plural = listAt(served, 'resources')
        .flatMap((resource) => (textAt(resource, 'kind') === kind && textAt(resource, 'name')) || [])
        .find((name) => !name.includes('/'));
      if (!plural) continue;

      const secretFields = behaviourOf(operator).secretFields?.[kind] ?? commonSecretFields;
      const [crd, objects] = await Promise.all([
        this.#unlessRefused(
          `the CRD ${plural}.${group} could not be read`,
          this.api.get(`/apis/apiextensions.k8s.io/v1/customresourcedefinitions/${plural}.${group}`),
        ),
        this.#unlessRefused(
          `${plural}.${group} could not be listed`,
          this.api.list(`/apis/${apiVersion}/${plural}`, (object) => trimObject(object, secretFields)),
        ),
      ]);
      if (!crd || !objects) this.#unreadKinds.add(`${group}/${kind}`);
      return { crd: crd && trimCrd(crd), objects };
    }
    this.#absentKinds.add(`${group}/${kind}`);
    return {};
  }

  async #readInstalled(operators: readonly Operator[]): Promise<Mapping[]> {
    const known = [
      new Programs(operators.filter((each) => each.distribution).map(programOf)),
      argoCd,
      kustomizeController,
    ];
    const lists = await Promise.all([
      ...workloadKinds.map((kind) =>
        this.#unlessRefused(
          `${kind}s could not be listed`,
          this.api.list(`/apis/apps/v1/${kind.toLowerCase()}s`, (workload) => trimWorkload(workload, kind, known)),
        ),
      ),
      this.#unlessRefused(
        "Argo CD's ConfigMap argocd-cm could not be listed",
        this.api.list('/api/v1/configmaps', trimArgoSettings, { fieldSelector: 'metadata.name=argocd-cm' }),
      ),
    ]);
    return lists.flatMap((list) => list ?? []);
  }

  async #unlessRefused<T>(failure: string, reading: Promise<T>): Promise<T | undefined> {
    try {
      return await reading;
    } catch (error) {
      if (!(error instanceof ApiRefusal)) throw error;
      this.#notChecked.push({ file: clusterPath, reason: `${failure}: ${error.message}` });
      return undefined;
    }
  }
}
