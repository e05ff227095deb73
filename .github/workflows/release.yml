name: Release

on:
  push:
    tags: ['v[0-9]+.[0-9]+.[0-9]+']

permissions: {}

concurrency: release

jobs:
  test:
    uses: ./.github/workflows/test.yml
    permissions:
      contents: read

  release:
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0

      - name: Check that the tag names the built version
        run: test "v$(node dist/cli.js --version)" = "$GITHUB_REF_NAME"

      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes

      # A fix to an older minor release must not move the major tag backwards.
      - name: Move the major tag
        run: |
          major="${GITHUB_REF_NAME%%.*}"
          newest="$(git tag --list "$major.*" --sort=-version:refname | grep -v -- - | head -n 1)"
          [ "$newest" = "$GITHUB_REF_NAME" ] || exit 0
          git tag --force "$major" "$GITHUB_SHA"
          git push --force origin "refs/tags/$major"
