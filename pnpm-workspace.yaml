packages:
  - packages/*
  - apps/*
  - e2e

# A script installs first, so a fresh clone needs no other step.
verifyDepsBeforeRun: install

# These ship their binaries as packages; their install scripts only look for fallbacks.
allowBuilds:
  '@parcel/watcher': false
  '@swc/core': false
  esbuild: false
  pnpm: false
  unrs-resolver: false
