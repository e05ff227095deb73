import { manifest } from '../support/manifests';
import { ruleCases } from '../support/rule-cases';

const deployment = (path, name) =>
  manifest('apps/v1', 'Deployment', {
    metadata: { annotations: { 'operator.1password.io/item-path': path, 'operator.1password.io/item-name': name } },
  });

ruleCases('onepassword-annotations', 'onepassword-operator', [
  ['no name', 'error fails', deployment('vaults/shop/items/db')],
  ['a bad path', 'error fails', deployment('op://shop/db', 'db')],
  ['both', 'none', deployment('vaults/shop/items/db', 'db')],
]);
