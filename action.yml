name: benchgate
description: Tell a real benchmark regression from noise, and say so on the pull request.
branding: { icon: activity, color: green }

inputs:
  args:
    description: >-
      benchgate's command and options, with quotes as in a shell, such as "run".
      Nothing in it is expanded or executed.
    default: run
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
    description: A path or an https URL of a tarball from ci/package. Without one, it takes the matching release, or else builds from source.
    default: ""
  tarball-sha256:
    description: The tarball's SHA-256. Required for a URL.
    default: ""
  cache:
    description: Whether to keep the base's build, and a benchgate that was built from source, in the Actions cache.
    default: "true"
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
    - id: download
      if: inputs.tarball == ''
      shell: bash
      run: |
        if "$GITHUB_ACTION_PATH/ci/download" "$RUNNER_TEMP/benchgate-release" "$RELEASES"; then
          echo "path=$RUNNER_TEMP/benchgate-release" >>"$GITHUB_OUTPUT"
        else
          (($? == 1))
        fi
      env:
        RELEASES: ${{ github.server_url }}/${{ github.action_repository }}/releases/download
    # Without dpkg there is no self-contained build to cache, and the last step builds in place.
    - id: build
      if: inputs.tarball == '' && inputs.cache == 'true' && steps.download.outputs.path == ''
      shell: bash
      run: |
        if command -v dpkg >/dev/null; then
          key=$("$GITHUB_ACTION_PATH/ci/install" --key)
          printf '%s\n' "key=$key" "path=$RUNNER_TEMP/$key" >>"$GITHUB_OUTPUT"
        fi
    - id: restore
      if: steps.build.outputs.key != ''
      continue-on-error: true
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.build.outputs.key }}
        path: ${{ steps.build.outputs.path }}
    - id: install
      if: steps.build.outputs.key != ''
      continue-on-error: true # packaging needs patchelf, which a runner without sudo may lack
      shell: bash
      run: exec "$GITHUB_ACTION_PATH/ci/install" "$INSTALLED_IN"
      env:
        INSTALLED_IN: ${{ steps.build.outputs.path }}
    # Saved now, so that a failed gate keeps it too, and no measured command has touched it.
    - if: steps.install.outcome == 'success' && steps.restore.outputs.cache-hit != 'true'
      continue-on-error: true
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.build.outputs.key }}
        path: ${{ steps.build.outputs.path }}
    - id: builds
      if: inputs.cache == 'true' && startsWith(inputs.args, 'run')
      continue-on-error: true
      uses: actions/cache/restore@v5
      with:
        key: benchgate-builds-${{ runner.arch }}-${{ github.job }}-${{ inputs.key }}-${{ github.event.pull_request.base.sha || github.sha }}
        restore-keys: benchgate-builds-${{ runner.arch }}-${{ github.job }}-${{ inputs.key }}-
        path: ~/.cache/benchgate
    # The runner signals only the step's own process when a job is cancelled, hence exec.
    - id: gate
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: 'exec "$GITHUB_ACTION_PATH/ci/action"'
      env:
        INSTALLED_IN: ${{ steps.install.outcome == 'success' && steps.build.outputs.path || steps.download.outputs.path }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_KEY: ${{ inputs.key }}
        INPUT_JUNIT: ${{ inputs.junit }}
        INPUT_HTML: ${{ inputs.html }}
        INPUT_TARBALL: ${{ inputs.tarball }}
        INPUT_TARBALL_SHA256: ${{ inputs.tarball-sha256 }}
        GITHUB_TOKEN: ${{ inputs.token }}
    - if: ${{ !cancelled() && steps.builds.outcome == 'success' && steps.builds.outputs.cache-hit != 'true' }}
      continue-on-error: true
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.builds.outputs.cache-primary-key }}
        path: ~/.cache/benchgate
