name: secrets-preflight
description: Tells you what a pull request will do to your Kubernetes Secrets
branding:
  icon: lock
  color: blue

inputs:
  paths:
    description: Files or directories to report on, one a line. Pins and Kustomize bases are read from the whole repository. Everything by default.
  base:
    description: A branch, tag or commit whose merge base the checkout is compared with. By default the event gives the base.
  operator:
    description: Releases to judge against, as `ID=RELEASE`, one a line. They win over the pins in the repository.
  crds:
    description: Files or directories of CRDs that win over the built-in catalog, one a line.
  with:
    description: Other checkouts, one a line, whose pins, stores and Secrets count too.
  trust-base:
    description: Use the config and suppressions of the base branch, so that a pull request cannot switch its own check off.
    default: 'false'
  fetch-crds:
    description: For a release that the built-in catalog lacks, download its CRDs from the operator's repository on github.com.
    default: 'true'
  rendered:
    description: The input is the final output of Helm or Kustomize, so nothing in it is taken for a placeholder or a patch.
    default: 'false'
  render:
    description: Run `helm template` on local charts.
    default: 'false'
  pull-charts:
    description: Download the remote charts that the change reaches, and render them too. Implies `render`.
    default: 'false'
  store:
    description: Stores to ask whether the remote keys exist, one a line. Each is a store's name, or an operator's id. No value is read.
  cluster:
    description: Read a live cluster too.
    default: 'false'
  kubeconfig:
    description: The kubeconfig file for `cluster`.
  context:
    description: The kubeconfig context for `cluster`.
  config:
    description: The config file, when it is not `.secrets-preflight.yml`.
  fail-on:
    description: The least severe new finding that fails the step. One of `error`, `warning` and `never`.
    default: error
  format:
    description: The format of the report in the log. One of `text`, `json`, `markdown`, `github`, `sarif`, `junit` and `gitlab`.
    default: text
  token:
    description: Fetches the base, and writes the comment, the suggestions and the check run. When it is empty, `GITHUB_TOKEN` in the environment is used.
    default: ${{ github.token }}
  working-directory:
    description: Where the checkout is, and where the other paths start. By default the workspace, or the only checkout in it.
  comment:
    description: Keep one comment on the pull request.
    default: 'true'
  comment-on-plan:
    description: Comment on a pull request that changes a Secret, even when there is no finding.
    default: 'true'
  comment-key:
    description: Names this step's comment. By default it is known by the workflow, job, step, matrix values, `paths`, `operator`, `store`, `config` and `working-directory`.
  suggestions:
    description: Offer safe fixes inside the diff as suggested changes.
    default: 'true'
  apply-patch:
    description: Apply the safe fixes for the new findings to the work tree. Nothing is committed.
    default: 'false'
  matrix:
    description: Tells the jobs of a matrix apart. Leave it as it is.
    default: ${{ toJSON(matrix) }}

outputs:
  errors:
    description: The number of new errors.
  warnings:
    description: The number of new warnings.
  notices:
    description: The number of new notices.
  existing:
    description: The number of findings that the base has too.
  resources:
    description: The number of secret resources checked.
  secrets-changed:
    description: The number of Secrets in the plan.
  not-checked:
    description: The number of things that could not be checked.
  base:
    description: The commit that the checkout was compared with. Empty when there was none.
  patch-file:
    description: The path of the safe fixes for the new findings, for `git apply`. Empty when there are none.
  json-file:
    description: The path of the JSON report.
  markdown-file:
    description: The path of the Markdown report, never shortened.
  sarif-file:
    description: The path of the SARIF report.
  junit-file:
    description: The path of the JUnit report.
  gitlab-file:
    description: The path of the GitLab Code Quality report.

runs:
  using: node24
  main: dist/action.js
