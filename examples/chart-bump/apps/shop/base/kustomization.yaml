resources:
  - database.yaml
