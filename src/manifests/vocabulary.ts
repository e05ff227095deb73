/**
 * Words that names of fields and keys are made of. It decides what may be printed, so it holds no word that is mainly
 * known as a password.
 */
export const vocabulary: ReadonlySet<string> = new Set(
  `
  access account acl action active additional addr address admin after age agent akeyless alert algorithm alias all
  allow allowed alt analytics annotation api app application approle argo argocd arn array assume at attempt attribute
  audience auth authentication authorization auto automatic aws azure backend backup bao barbican base basic bearer
  before beyondtrust bind bitwarden block body bolt bootstrap bot bound broker bucket bundle by byte ca cache callback
  capability cert certificate chain channel chart check checksum cidr cipher claim class clear client cloud cloudflare
  cloudru cluster cn code collection command common compartment condition conf config configuration conjur connect
  connection console consumer contact container content context continue controller conversion cookie count country
  create creation cred credential critical crt custom dashboard data database day db deadline decoding decrypt default
  delete deletion deploy depot description destination destroy dev device digit dir directory disable discord dns doc
  docker domain doppler driver dsn duration dynamic ecr else email emergency empty enable enabled enc encoding encrypt
  encrypted encryption end endpoint enforce engine entry env environment event exclude expiration expiry export
  expression ext external extra extract factor failed fallback fetching field file filter finalizer find fingerprint
  first flag folder force format fortanix forward from fullname garbage gateway gcp generate generation generator get
  git github gitlab global google gpg grace grafana group hash header helm hmac hook host http https iam id identity
  image immutable import in include inconsistent indent index infisical info ingress init initializer insecure install
  installation instance integration internal interval ip is issuance issuer item jks json jwt k8s kafka keeper key
  keycloak kind kms kube kubernetes kv label last ldap lease length level licence license limit link list literal live
  local locality location lockbox log login lower mail main management manager manifest map mariadb master match max
  merge message meta metadata method metric min mode modified mongo mongodb mount my mysql mysterybox name namespace
  nebius network new node not notification null number oauth object of offset oidc old on onboard one op open
  operation operator option optional oracle org organization organizational other out output overlay override owner
  ownership param parameter pass passphrase passwd password pat patch path payload pem pepper period permission
  permitted personal pin pki platform plugin pod policy pool port postal postgres postgresql prefix primary principal
  priority private prod production profile project prometheus property protocol provider province proxy pub public
  pull push pwd query queue quote rabbitmq range raw read recipient recovery recursive redirect redis ref reference
  refresh regex regexp region registration registry release remote renew renewal replace replica replication repo
  repository request required resource response restart restic result retain retry revision revoke rewrite role
  rollout root rotation route routing rsa rule runner runtime salt san scaleway schedule scheduled schema scheme scope
  sdk second secondary secret secure security seed select selector senhasegura sentry separator serial server service
  session set setting share shared sign signature signing site size skip slack sm smtp source spec specified sql ssh
  ssl sso stage staging state static status storage store strategy street string sts subject subscription suffix
  suggested symbol sync system tag target team telegram template tenant test text time timeout timestamp title tls to
  token topic transform transformation trim trust ttl tunnel two type uid unit unseal update upper uri url usage use
  user uuid value var vault verify version volcengine volume web webhook whitelist window with workflow workload
  workspace write yaml yandex zone
  `
    .trim()
    .split(/\s+/),
);
