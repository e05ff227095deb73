apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: smtp
  namespace: shop
spec:
  secretStoreRef:
    kind: ClusterSecretStore
    name: vault
  data:
    - secretKey: password
      remoteRef:
        key: prod/smtp
        property: password
