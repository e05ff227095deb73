import { type Program, Programs } from '../installs/programs';

/** The first version of the community chart for each series of Argo CD, and for the fixes to tracking in 2.4. */
const argoCharts = {
  '3.0.0': '2.0.0',
  '3.13.0': '2.1.0',
  '3.29.0': '2.2.0',
  '4.0.0': '2.3.1',
  '4.9.0': '2.4.0',
  '4.9.13': '2.4.6',
  '4.10.6': '2.4.9',
  '5.8.0': '2.5.0',
  '5.20.0': '2.6.0',
  '5.30.0': '2.7.0',
  '5.43.0': '2.8.0',
  '5.51.0': '2.9.0',
  '5.55.0': '2.10.0',
  '6.8.0': '2.11.0',
  '7.4.0': '2.12.0',
  '7.7.0': '2.13.0',
  '7.8.0': '2.14.1',
  '8.0.0': '3.0.0',
  '8.3.0': '3.1.0',
  '9.1.0': '3.2.0',
  '9.4.0': '3.3.0',
  '9.5.12': '3.4.1',
};

const argoCatalog = { charts: argoCharts, releases: Object.values(argoCharts) };

export const argoCd = new Programs<Program>([
  {
    distribution: {
      chart: {
        name: 'argo-cd',
        imageTags: [
          ['controller', 'image', 'tag'],
          ['global', 'image', 'tag'],
        ],
      },
      images: ['argocd'],
      repositories: ['argoproj/argo-cd'],
      namesakes: /bitnami/,
    },
    catalog: () => argoCatalog,
  },
]);

export const kustomizeController = new Programs<Program>([
  {
    distribution: { images: ['kustomize-controller'], repositories: ['fluxcd/kustomize-controller'] },
    catalog: () => ({ charts: {}, releases: [] }),
  },
]);
