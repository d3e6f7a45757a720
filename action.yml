name: verifypy
description: Scan Python code for inputs that make it fail, and annotate the lines.

inputs:
  paths:
    description: Files and folders to scan, from the repository's root, quoted as in a shell.
    default: .
  fail-on:
    description: "The least result that fails the step: error, note, unknown or never."
    default: error
  args:
    description: More flags for `verify scan`, quoted as in a shell.
    default: ""
  wheel:
    description: The path or URL of a wheel. Without one, the action builds its own source once and caches the wheel.
    default: ""

runs:
  using: composite
  steps:
    - id: source
      if: inputs.wheel == ''
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        files() { find . \( -name .git -o -name .deps -o -name target \) -prune -o -type f -print0 | sort -z; }
        echo "digest=$({ files | xargs -0 sha256sum; cat /etc/os-release; } | sha256sum | cut -c -32)" >>"$GITHUB_OUTPUT"

    - id: built
      if: inputs.wheel == ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/verifypy-wheel
        key: verifypy-wheel-${{ runner.arch }}-${{ steps.source.outputs.digest }}

    - id: install
      shell: bash
      env:
        WHEEL: ${{ inputs.wheel }}
      run: |
        prefix=$RUNNER_TEMP/verifypy built=$RUNNER_TEMP/verifypy-wheel
        python3 -m venv --clear "$prefix"
        if [ -z "$WHEEL" ]; then
          [ -d "$built" ] || "$prefix/bin/pip" wheel --no-deps --wheel-dir "$built" "$GITHUB_ACTION_PATH"
          WHEEL=$(echo "$built"/verifypy-*.whl)
        fi
        "$prefix/bin/pip" install --quiet --no-deps -- "$WHEEL"
        # Otherwise `verify` would look for your packages in this environment.
        rm "$prefix/pyvenv.cfg"

    # The caches are saved in steps of their own, since a job that fails would save neither at its end.
    - if: inputs.wheel == '' && steps.built.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/verifypy-wheel
        key: ${{ steps.built.outputs.cache-primary-key }}

    - id: results
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/verifypy-results
        key: verifypy-results-${{ github.job }}-${{ strategy.job-index }}-${{ github.sha }}
        restore-keys: verifypy-results-${{ github.job }}-${{ strategy.job-index }}-

    - id: scan
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        FAIL_ON: ${{ inputs.fail-on }}
        ARGS: ${{ inputs.args }}
      run: |
        # xargs undoes the quotes, and runs nothing that is in the text.
        printf '%s\n%s\n' "$PATHS" "$ARGS" | xargs -r printf '%s\0' >"$RUNNER_TEMP/verifypy-words"
        mapfile -d '' words <"$RUNNER_TEMP/verifypy-words"
        "$RUNNER_TEMP/verifypy/bin/verify" scan --format github --fail-on "$FAIL_ON" \
          --cache-dir "$RUNNER_TEMP/verifypy-results" "${words[@]}"

    - if: ${{ !cancelled() && steps.scan.outcome != 'skipped' && steps.results.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/verifypy-results
        key: ${{ steps.results.outputs.cache-primary-key }}
