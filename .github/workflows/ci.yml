name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-latest
    # .ci/run installs the browsers with Debian's apt.
    container:
      image: node:20-bookworm
      options: --shm-size 1g
    timeout-minutes: 40
    env:
      TENSORCUT_TOOLS: /opt/tensorcut-tools
    steps:
      - uses: actions/checkout@v4
      - name: Let git read a checkout that another user owns
        run: git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v4
        with:
          path: ${{ env.TENSORCUT_TOOLS }}
          key: tools-${{ hashFiles('scripts/toolchain.js', 'tests/package/runtimes.js', 'tests/spark/run.js') }}
      - run: .ci/run
        env:
          # The runner's own HOME belongs to another user, and Firefox refuses that as root.
          HOME: /root
