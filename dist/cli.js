#!/usr/bin/env node
const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
import{a as c}from"./chunks/chunk-UOGMX4VZ.js";import{a as h}from"./chunks/chunk-6AMG3WOS.js";import{a as s,b as p,c as l,d as o,i as f}from"./chunks/chunk-SJVF2TCD.js";import"./chunks/chunk-EJA2ALSW.js";var r=`What to read:
  --operator ID=RELEASE  judge against this release of an operator, whatever is pinned (repeatable)
  --crds PATH            a file or directory of CRDs that win over the catalog (repeatable)
  --fetch-crds           read the CRDs of a release newer than the catalog from its GitHub repository
  --config FILE          in place of .secrets-preflight.yml
  --rendered             the input is final: nothing in it is a placeholder or a patch
  --render               run helm template on local charts
  --cluster              read a live cluster too, with --kubeconfig FILE and --context NAME`,d=`secrets-preflight tells you what a change will do to your Kubernetes Secrets.

Usage: secrets-preflight COMMAND [OPTIONS]

  check    find what breaks, empties, deletes or exposes a Secret
  fix      print or apply the patch that converts and mends manifests
  guide    the steps to take between two releases of an operator
  list     the resources and operator releases that were found
  explain  a rule's page, or the list of rules

Examples:
  secrets-preflight check --base origin/main
  kustomize build overlays/prod | secrets-preflight check -
  secrets-preflight fix --to external-secrets=0.17.0 --write
  secrets-preflight guide external-secrets --to 2.9.0

COMMAND --help has the options of each. --version prints the version.
`,i={check:`Usage: secrets-preflight check [PATH...|-] [OPTIONS]

Judges the secret resources under PATH (default .), or on standard input.

  --base REF             compare with REF's merge base, so that only new findings fail
  --format FORMAT        text (default), json, markdown, github, sarif, junit or gitlab
  --fail-on LEVEL        error (default), warning or never

${r}

Exit status: 0 passed, 1 new findings at or above --fail-on, 2 could not run.

Examples:
  secrets-preflight check --base origin/main
  secrets-preflight check apps --operator external-secrets=0.17.0
  helm template . | secrets-preflight check - --format sarif > secrets.sarif
`,fix:`Usage: secrets-preflight fix [PATH...] [OPTIONS]

Prints a diff for git apply that holds the safe fixes.

  --to ID=RELEASE        convert to the newest API version that this release serves (repeatable)
  --review               add the fixes that need review
  --write                change the files rather than print a diff
  --decrypt              convert SOPS-encrypted files through your own sops
  --base REF             add the fixes for what changed since REF's merge base

${r}

Examples:
  secrets-preflight fix | git apply
  secrets-preflight fix --to external-secrets=0.17.0 --write
`,guide:`Usage: secrets-preflight guide ID [--from RELEASE] --to RELEASE [PATH...] [OPTIONS]

Prints the steps that this repository needs to get an operator to another release.

  --from RELEASE         the release that runs now (default: the one that is pinned)
  --to RELEASE           the release to reach
  --format FORMAT        text (default), markdown or json

${r}

Examples:
  secrets-preflight guide external-secrets --to 2.9.0
  secrets-preflight guide sops-secrets-operator --from 0.2.2 --to 0.21.1 --format markdown
`,list:`Usage: secrets-preflight list [PATH...|-] [OPTIONS]

Lists resources by kind and API version, releases with where each was read, and what was not checked.

  --format FORMAT        text (default) or json

${r}

Example:
  secrets-preflight list clusters/production
`,explain:`Usage: secrets-preflight explain [RULE]

Prints a rule's page, or lists the rules.

Example:
  secrets-preflight explain gitops-ownership
`};var n={check:()=>import("./chunks/check-ZPAADW6U.js"),fix:()=>import("./chunks/fix-4SB2D2KM.js"),guide:()=>import("./chunks/guide-KOQ75S4K.js"),list:()=>import("./chunks/list-GM6CKXJZ.js"),explain:()=>import("./chunks/explain-AHSIPVZD.js")},m=e=>Object.hasOwn(n,e),u=e=>e==="--help"||e==="-h";function a(e){return process.stdout.write(e),0}async function w([e,...t]){if(e===void 0)throw new s("Name a command, such as check. --help lists them.");if(e==="--version")return a(`${o.version}
`);if(e==="help"||u(e))return a(t[0]&&m(t[0])?i[t[0]]:d);if(m(e))return t.some(u)?a(i[e]):(await n[e]()).run(t);throw new s(`"${e}" is not a command. ${f(e,Object.keys(n))??"--help lists them."}`)}function g(e){process.exitCode=2,process.stderr.write(`${o.name}: ${h(p(e).replaceAll(`
`," "))}
`),process.env.PREFLIGHT_DEBUG&&process.stderr.write(`${e instanceof Error?e.stack:""}
`)}process.stdout.on("error",e=>l(e)==="EPIPE"||g(e));process.stderr.on("error",()=>{});c();await w(process.argv.slice(2)).then(e=>process.exitCode??=e,g);
