import { isIn } from '../../catalog/releases';
import { scaleToZero } from '../../guide/commands';
import type { Procedure, UpgradeNotes } from '../../guide/notes';
import { listAt, textAt } from '../../manifests/value';
import { shellWord } from '../../util/words';
import { templates } from './encryption';
import { upstream } from './upstream';

const crdUrl = (release: string): string =>
  `https://raw.githubusercontent.com/${upstream.repository}/${release}/config/crd/bases/isindir.github.com_sopssecrets.yaml`;

const isCustomType = (type: string | undefined): boolean =>
  type !== undefined && !/^(?:ENC\[|Opaque$|kubernetes\.io\/|bootstrap\.kubernetes\.io\/|$)/.test(type);

/** The old CRD is refused over the new one, and deleting a CRD takes its objects' Secrets along unless they are orphaned. */
const wayBack = (to: string, files: string[]): Procedure => ({
  verdict: `${to} knows neither \`v1alpha3\` nor \`stringData\`, and cannot adopt a Secret, so each one has to be deleted and made again.`,
  stages: [
    {
      where: 'pull request',
      title: `Convert the manifests back and set ${to}, but do not merge yet`,
      steps: [
        {
          text: `With \`sops edit\`, set the API version that ${to} serves and put every value under \`data\` as plain text. Check that each is still encrypted afterwards.`,
          files,
        },
      ],
    },
    {
      where: 'cluster',
      title: 'Switch over with the operator stopped',
      steps: [
        {
          text: 'Pause GitOps sync and pruning, and stop the operator.',
          commands: scaleToZero('sops-secrets-operator'),
        },
        {
          text: 'Delete the SopsSecrets but keep their Secrets, and only then delete the CRD.',
          commands: [
            'kubectl delete sopssecrets.isindir.github.com --all --all-namespaces --cascade=orphan',
            'kubectl delete crd sopssecrets.isindir.github.com',
          ],
        },
        { text: `Apply the CRD of ${to}, merge the pull request and resume sync.` },
        { text: 'Delete the Secrets one at a time, and wait for the operator to make each again.' },
      ],
    },
  ],
});

export const upgrade: UpgradeNotes = {
  pitfalls: [
    {
      releases: '0.3.0 || 0.3.1',
      from: '<0.3.0',
      reason:
        'the CRD lists only `v1alpha3`, so it is refused over an older one, and forcing it deletes every SopsSecret with its Secrets',
      instead: '0.3.2',
    },
  ],
  procedure({ from, to, resources }, filesOf) {
    if (isIn(from, '>=0.3.0') && isIn(to, '<0.3.0')) return wayBack(to, filesOf(resources));
    if (!isIn(from, '<0.3.0') || !isIn(to, '>=0.3.2')) return undefined;
    const old = resources.filter(({ version }) => version !== 'v1alpha3');
    const plain = resources.filter(
      ({ build, namespace, document }) => !build && namespace && document.form === 'plain',
    );
    const apply = filesOf(plain).map((file) => `kubectl apply --filename ${shellWord(file)}`);
    return {
      verdict:
        'The old API versions stay served, but `data` now means base64, so the operator must not start before the manifests are converted.',
      stages: [
        {
          where: 'pull request',
          title: `Convert to v1alpha3 and set ${to}, but do not merge yet`,
          steps: [
            {
              text: 'Convert the SopsSecrets. It takes a key, since the names of the fields are part of the encryption.',
              commands: [`secrets-preflight fix --to sops-secrets-operator=${to} --decrypt --write`],
              files: filesOf(old),
            },
          ],
        },
        {
          where: 'cluster',
          title: 'Switch over with the operator stopped',
          steps: [
            {
              text: 'Pause GitOps sync and pruning, and stop the operator.',
              commands: scaleToZero('sops-secrets-operator'),
            },
            {
              text: 'Apply the new CRD, which `helm upgrade` does not do.',
              commands: [
                `kubectl apply --filename ${crdUrl(to)}`,
                'kubectl wait --for condition=Established crd/sopssecrets.isindir.github.com',
              ],
            },
            {
              text: `Apply the converted manifests under the same names, which keeps their Secrets.${plain.length < resources.length ? ' Build those from overlays and charts as your GitOps tool does.' : ''}`,
              commands: apply,
            },
            { text: 'Merge the pull request and resume sync, which starts the new operator.' },
          ],
        },
      ],
    };
  },
  notes: [
    {
      releases: '>=0.9.3',
      text: 'From 0.9.3 a custom `type` is passed on. It used to become `Opaque`, and the type of a live Secret cannot change, so updates are refused.',
      advice: 'Delete the Secret once after the upgrade.',
      when: 'with',
      applies: ({ from }) => isIn(from, '>=0.0.10'),
      affects: ({ value }) => {
        const index = listAt(value, ...templates).findIndex((each) => isCustomType(textAt(each, 'type')));
        return index < 0 ? undefined : [...templates, index, 'type'];
      },
      finding: { effect: 'fails', severity: 'warning' },
    },
    {
      releases: '>=0.15.0',
      text: 'From 0.15.0 the operator deletes each Secret that a SopsSecret owns but no longer lists. Earlier releases left those behind.',
      advice: 'Compare this list with the templates, and add back any that is still used.',
      when: 'cluster',
      deletes: true,
      applies: ({ from }) => isIn(from, '>=0.0.8'),
      commands: [
        `kubectl get secrets --all-namespaces --output 'go-template={{range .items}}{{$m := .metadata}}{{range $m.ownerReferences}}{{if eq .kind "SopsSecret"}}{{$m.namespace}}/{{$m.name}} from {{.name}}{{"\\n"}}{{end}}{{end}}{{end}}'`,
      ],
    },
  ],
  healthy: 'has the status `Healthy`',
};
