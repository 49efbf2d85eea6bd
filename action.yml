name: donewhen
description: Says whether an issue is ready to build, and whether a pull request is proven by the gates of its base.
branding:
  icon: check-circle
  color: green

inputs:
  lang:
    description: The language of annotations and of the summary, en or ja.
    default: en
  allow-review:
    description: With true, a pull request that is green but held for review passes, with warnings.
    default: "false"
  token:
    description: Reads proofs and the issue that a pull request names. The step that runs code does not get it.
    default: ${{ github.token }}

outputs:
  outcome:
    description: An issue's verdict, such as build-ready, or a pull request's outcome, such as proven.
    value: ${{ steps.judge.outputs.outcome || steps.prepare.outputs.outcome }}
  report:
    description: The path of a pull request's HTML report. It is empty where no commit was judged.
    value: ${{ steps.judge.outputs.report }}

# No expression stands in a run line. What people wrote is read from the event file, as data.
runs:
  using: composite
  steps:
    - name: Build donewhen
      id: build
      shell: bash
      run: node "$GITHUB_ACTION_PATH/action/build.mjs"

    - name: Qualify the issue, or fetch what the pull request needs
      id: prepare
      shell: bash
      env:
        DONEWHEN_FOLDER: ${{ steps.build.outputs.folder }}
        DONEWHEN_LANG: ${{ inputs.lang }}
        DONEWHEN_TOKEN: ${{ inputs.token }}
      run: node "$DONEWHEN_FOLDER/main.cjs" prepare

    # A step of its own, so that no process above the gates has ever held the token.
    - name: Judge the pull request
      id: judge
      if: github.event_name == 'pull_request' || github.event_name == 'merge_group'
      shell: bash
      env:
        DONEWHEN_FOLDER: ${{ steps.build.outputs.folder }}
        DONEWHEN_LANG: ${{ inputs.lang }}
        DONEWHEN_ALLOW_REVIEW: ${{ inputs.allow-review }}
      run: node "$DONEWHEN_FOLDER/main.cjs" judge
