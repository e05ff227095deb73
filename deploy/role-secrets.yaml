# Optional: adds the findings about Secrets that exist already.
#
# Kubernetes has no right to read metadata alone. The check asks only for metadata, but whoever holds this role can read
# every Secret in the cluster. Do not bind it to credentials that a pull request's own code can reach.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: secrets-preflight-secrets
rules:
  - apiGroups: [""]
    resources: [secrets]
    verbs: [list]
