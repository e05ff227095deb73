namespace: shop
resources:
  - ../base
patches:
  - target:
      group: external-secrets.io
      version: v1beta1
      kind: ExternalSecret
      name: database
    patch: |
      - op: replace
        path: /spec/data/0/remoteRef/key
        value: production/shop/database
