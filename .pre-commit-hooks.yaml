- id: secrets-preflight
  name: secrets-preflight
  description: Fails a commit that would break Kubernetes Secrets
  # The committed bundle needs Node and nothing else, so there is nothing to install.
  language: script
  entry: dist/cli.js check --staged
  args: [--base, HEAD]
  # A pin can break files that the commit does not touch, so the whole tree is judged.
  pass_filenames: false
  always_run: true
  # Warnings do not fail the commit, and pre-commit would hide them.
  verbose: true
