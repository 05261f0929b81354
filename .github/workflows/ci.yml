name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  run:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    container:
      # .ci/run expects Debian and root, and tests on the oldest Node that is supported.
      image: node:20-bookworm
      # The real node needs namespaces, control groups and a /tmp that is not an overlay.
      options: --privileged --init --volume /tmp
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # The tests fetch Kubernetes, Helm and their other programs with it.
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/run
