import { manifest } from '../support/manifests';
import { ruleCases } from '../support/rule-cases';

const item = (itemPath) => manifest('onepassword.com/v1', 'OnePasswordItem', { spec: { itemPath } });

ruleCases('onepassword-item-path', 'onepassword-operator', [
  ['an op reference', 'error fails', item('op://shop/db'), { says: '"fix":"review"' }],
  ['a title with a slash', 'error fails', item('vaults/shop/items/prod/db')],
  ['no path', 'error fails', item(undefined)],
  ['a title with spaces', 'none', item('vaults/Our shop/items/Main database')],
  ['a variable', 'none', item('${ITEM}')],
]);
