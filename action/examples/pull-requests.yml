# Copy this to .github/workflows/, and replace OWNER and COMMIT.
name: Prove pull requests

on:
  pull_request:
    # The description names the issue, and the base branch can be changed, so an edit counts too.
    types: [opened, synchronize, reopened, edited]
  # A required check has to run in the merge queue too.
  merge_group:

permissions:
  contents: read
  issues: read

concurrency:
  group: donewhen-pull-${{ github.event.pull_request.number || github.ref }}
  cancel-in-progress: true

jobs:
  prove:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      # Install the project's toolchain here. donewhen installs its dependencies, in a clean checkout.
      - id: donewhen
        uses: OWNER/donewhen@COMMIT
      - if: ${{ !cancelled() && steps.donewhen.outputs.report != '' }}
        uses: actions/upload-artifact@v4
        with:
          name: donewhen-report
          path: ${{ steps.donewhen.outputs.report }}
