name: Catalog

on:
  schedule:
    - cron: '17 5 * * 1'
  workflow_dispatch:

permissions: {}

concurrency: catalog

jobs:
  propose:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci --ignore-scripts

      # One operator that needs a person, for a new CEL rule say, must not hold back the others.
      - id: update
        name: Add new upstream releases
        continue-on-error: true
        run: npx tsx scripts/catalog.ts > "$RUNNER_TEMP/added.md"

      - name: Open or update the pull request
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          [ -n "$(git status --porcelain -- src/operators)" ] || exit 0
          env -u GH_TOKEN npm run bundle
          git switch --create catalog-update
          git add -- src/operators dist
          git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit --message 'Add new upstream releases to the catalog' --message "$(cat "$RUNNER_TEMP/added.md")"
          gh auth setup-git
          git push --force origin catalog-update
          if [ -n "$(gh pr list --head catalog-update --json number --jq '.[].number')" ]; then
            gh pr edit catalog-update --body-file "$RUNNER_TEMP/added.md"
          else
            gh pr create --head catalog-update --title 'Add new upstream releases to the catalog' \
              --body-file "$RUNNER_TEMP/added.md"
          fi

      - name: Fail if an operator could not be updated
        if: steps.update.outcome == 'failure'
        run: exit 1
