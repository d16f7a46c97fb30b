name: benchgate
description: Tell a real benchmark regression from noise, and say so on the pull request.
branding: { icon: activity, color: green }

inputs:
  args:
    description: >-
      benchgate's command and options, with quotes as in a shell, such as "run --base-ref origin/main".
      Nothing in it is expanded or executed.
    required: true
  token:
    description: The token for the comment. Without pull-requests write permission there is only the job summary.
    default: ${{ github.token }}
  key:
    description: Tells apart the comments of several jobs on one pull request.
    default: default
  junit:
    description: Where to write the JUnit report, or empty for none.
    default: benchgate-junit.xml
  html:
    description: Where to write the HTML report, or empty for none.
    default: benchgate-report.html
  tarball:
    description: A path or an https URL of a tarball from ci/package. Without one, benchgate is built from source.
    default: ""
  tarball-sha256:
    description: The tarball's SHA-256. Required for a URL.
    default: ""
  working-directory:
    description: Where benchgate runs.
    default: .

outputs:
  passed:
    description: '"true" or "false"'
    value: ${{ steps.gate.outputs.passed }}
  regressions:
    description: The number of regressions
    value: ${{ steps.gate.outputs.regressions }}

runs:
  using: composite
  steps:
    - id: gate
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: '"$GITHUB_ACTION_PATH/ci/action"'
      env:
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_KEY: ${{ inputs.key }}
        INPUT_JUNIT: ${{ inputs.junit }}
        INPUT_HTML: ${{ inputs.html }}
        INPUT_TARBALL: ${{ inputs.tarball }}
        INPUT_TARBALL_SHA256: ${{ inputs.tarball-sha256 }}
        GITHUB_TOKEN: ${{ inputs.token }}
