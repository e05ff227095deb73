apiVersion: external-secrets.io/v1beta1
kind: ExternalSecret
metadata:
  name: payments
  namespace: billing
spec:
  secretStoreRef:
    kind: ClusterSecretStore
    name: aws
  dataFrom:
    - extract:
        key: billing/payments
