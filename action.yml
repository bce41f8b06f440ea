name: Specwright
description: Check Kubernetes manifests as a cluster would, with no cluster, and annotate each fault.
branding:
  icon: check-square
  color: blue

inputs:
  paths:
    description: Files or folders to check, one on each line.
    default: .
  args:
    description: More flags for `specwright check`, separated by white space.
    default: ""

runs:
  using: composite
  steps:
    - id: source
      name: Identify this version of the checker
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        echo "digest=$(find Cargo.* cli validator-core -type f | sort | git hash-object --stdin-paths | git hash-object --stdin)" >> "$GITHUB_OUTPUT"

    - id: cache
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/specwright
        key: specwright-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.digest }}

    - name: Build the checker
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: cargo install --locked --path "$GITHUB_ACTION_PATH/cli" --root "$RUNNER_TEMP/specwright"

    - name: Check
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        ARGS: ${{ inputs.args }}
      run: |
        paths=()
        while IFS= read -r path; do
          if [[ $path ]]; then paths+=("$path"); fi
        done <<< "$PATHS"
        read -r -a flags <<< "${ARGS//$'\n'/ }"
        "$RUNNER_TEMP/specwright/bin/specwright" check --output github "${flags[@]}" -- "${paths[@]}"
