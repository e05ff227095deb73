import { isIn } from '../../catalog/releases';
import { chained, crdRemovalStep, defineRunning, startBackup, stopOperator } from '../../guide/commands';
import { bumpFlag, fixCommand } from '../../guide/fix-command';
import type { Procedure, UpgradeNotes } from '../../guide/notes';
import { listAt, textAt } from '../../manifests/value';
import type { Move } from '../../rules/upgrades/notes';
import { shellWord } from '../../util/words';
import { templates } from './encryption';
import { upstream } from './upstream';

const crd = 'sopssecrets.isindir.github.com';

const crdUrl = (release: string): string =>
  `https://raw.githubusercontent.com/${upstream.repository}/${release}/config/crd/bases/isindir.github.com_sopssecrets.yaml`;

const isCustomType = (type: string | undefined): boolean =>
  type !== undefined && !/^(?:ENC\[|Opaque$|kubernetes\.io\/|bootstrap\.kubernetes\.io\/|$)/.test(type);

/** The old CRD is refused over the new one, and deleting a CRD takes its objects' Secrets along unless they are orphaned. */
const wayBack = ({ operator, to, resources }: Move, files: string[]): Procedure => ({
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
        crdRemovalStep(operator, crd, resources),
        { text: `Apply the CRD of ${to}, merge the pull request and resume sync.` },
        {
          text: 'The operator cannot adopt the Secrets that stayed. One at a time: save it, delete it, and wait for it to come back.',
        },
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
  procedure(move, filesOf) {
    const { operator, from, to, resources } = move;
    if (isIn(from, '>=0.3.0') && isIn(to, '<0.3.0')) return wayBack(move, filesOf(resources));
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
              text: `Set the release, and convert ${old.length ? 'the SopsSecrets' : 'any SopsSecrets in other repositories'}. It takes a key, since the names of the fields are part of the encryption.`,
              commands: [fixCommand(move, to, [...bumpFlag(move), '--decrypt'])],
              files: filesOf(old),
            },
          ],
        },
        {
          where: 'cluster',
          title: 'Switch over with the operator stopped',
          steps: [
            {
              text: `Pause GitOps sync and pruning. This stops the operator, applies the new CRD, which \`helm upgrade\` does not do, and applies the converted manifests under the same names, which keeps their Secrets.${plain.length < resources.length ? ' Apply those of overlays and charts yourself, built as your GitOps tool does.' : ''}`,
              commands: [
                ...defineRunning(operator),
                ...chained(
                  startBackup,
                  stopOperator,
                  `kubectl apply --filename ${crdUrl(to)}`,
                  `kubectl wait --for condition=Established crd/${crd}`,
                  ...apply,
                ),
              ],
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
