import { fetchesByOrigin, fromTexts, unsupported } from '../../stores/fetch';

/** The backend is a flag of the operator. Only a Vault path has a slash, and there an empty key means `data`. */
export const fetches = fetchesByOrigin(({ key, property }) => [
  {
    secret: fromTexts({ key }, (request) =>
      request.key.includes('/') ? { ...request, service: 'vault' } : unsupported,
    ),
    property: property || 'data',
  },
]);
