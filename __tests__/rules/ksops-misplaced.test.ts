import { deliveryCases, encryptedSecret, ksops, underKsops } from '../support/delivery';

const files = { ...underKsops, 'shop/db.yaml': encryptedSecret() };
const listing = (fields) => ({ ...files, 'shop/kustomization.yaml': fields });

deliveryCases('ksops-misplaced', [
  ['under generators', 'none', files],
  ['under resources', 'error kustomization.yaml', listing({ resources: ['secrets.yaml'] })],
  ['the encrypted file under generators', 'error kustomization.yaml', listing({ generators: ['db.yaml'] })],
  [
    'a resource of a folder of generators',
    'none',
    {
      ...listing({ generators: ['plugins'] }),
      'shop/plugins/kustomization.yaml': { resources: ['a.yaml'] },
      'shop/plugins/a.yaml': ksops('db.yaml'),
    },
  ],
]);
