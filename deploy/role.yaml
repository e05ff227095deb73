# What `secrets-preflight check --cluster` reads, less Secrets. docs/cluster.md says how to bind it.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: secrets-preflight
rules:
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [get]
  # The operators' images and flags.
  - apiGroups: [apps]
    resources: [daemonsets, deployments, statefulsets]
    verbs: [list]
  # Argo CD's tracking settings.
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [argocd-cm]
    verbs: [list]
  # The secret kinds. Leave out the operators that you do not run, and add the kinds of your own.
  - apiGroups: [mumoshu.github.io]
    resources: [awssecrets]
    verbs: [list]
  - apiGroups: [cert-manager.io]
    resources: [certificates]
    verbs: [list]
  - apiGroups: [certmanager.k8s.io]
    resources: [certificates]
    verbs: [list]
  - apiGroups: [secretmanager.cnrm.cloud.google.com]
    resources: [secretmanagersecrets, secretmanagersecretversions]
    verbs: [list]
  - apiGroups: [external-secrets.io]
    resources:
      - clusterexternalsecrets
      - clusterpushsecrets
      - clustersecretstores
      - externalsecrets
      - pushsecrets
      - secretstores
    verbs: [list]
  - apiGroups: [generators.external-secrets.io]
    resources:
      - acraccesstokens
      - beyondtrustworkloadcredentialsdynamicsecrets
      - cloudsmithaccesstokens
      - clustergenerators
      - ecrauthorizationtokens
      - fakes
      - gcraccesstokens
      - generatorstates
      - githubaccesstokens
      - gitlabdeploytokens
      - grafanas
      - mfas
      - passwords
      - quayaccesstokens
      - sshkeys
      - stssessiontokens
      - uuids
      - vaultdynamicsecrets
      - webhooks
    verbs: [list]
  - apiGroups: [kubernetes-client.io]
    resources: [externalsecrets]
    verbs: [list]
  - apiGroups: [onepassword.com]
    resources: [onepassworditems]
    verbs: [list]
  - apiGroups: [bitnami.com]
    resources: [sealedsecrets]
    verbs: [list]
  - apiGroups: [secrets-store.csi.k8s.com]
    resources: [secretproviderclasses]
    verbs: [list]
  - apiGroups: [secrets-store.csi.x-k8s.io]
    resources: [secretproviderclasses]
    verbs: [list]
  - apiGroups: [isindir.github.com]
    resources: [sopssecrets]
    verbs: [list]
  - apiGroups: [secrets-manager.tuenti.io]
    resources: [secretdefinitions]
    verbs: [list]
  - apiGroups: [secrets.hashicorp.com]
    resources:
      - csisecrets
      - hcpauths
      - hcpvaultsecretsapps
      - secrettransformations
      - vaultauths
      - vaultauthglobals
      - vaultconnections
      - vaultdynamicsecrets
      - vaultpkisecrets
      - vaultstaticsecrets
    verbs: [list]
