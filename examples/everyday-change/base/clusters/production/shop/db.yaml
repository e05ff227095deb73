apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: db
  namespace: shop
spec:
  secretStoreRef:
    kind: ClusterSecretStore
    name: vault
  data:
    - secretKey: user
      remoteRef:
        key: prod/db
        property: user
    - secretKey: password
      remoteRef:
        key: prod/db
        property: password
