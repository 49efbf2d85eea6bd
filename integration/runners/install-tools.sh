#!/bin/sh
# Installs the tools that these tests need and the machine lacks into .tools/ at the repository's root.
set -eu

tools=$(cd "$(dirname "$0")/../.." && pwd)/.tools
PATH=$tools/bin:$PATH
packages=

works() {
  "$@" >/dev/null 2>&1
}

# The environment is made anew, so what it already holds is asked for again.
want() {
  program=$1
  shift
  if [ -e "$tools/bin/$program" ] || [ "$found" = no ]; then packages="$packages $*"; fi
  if [ "$found" = no ]; then missing="${missing:-} $*"; fi
}

works go version && found=yes || found=no
want go go-nocgo
works uv --version && found=yes || found=no
want uv uv
modules='pytest, pytest_cov, xdist, pip, setuptools, hatchling, editables, flit_core, pdm.backend, poetry.console'
works python3 -c "import $modules" && works pytest --version && found=yes || found=no
want python3 python pytest pytest-cov pytest-xdist pip setuptools hatchling editables flit-core pdm-backend poetry
works cargo --version && found=yes || found=no
want cargo rust
works cargo-nextest --version && found=yes || found=no
want cargo-nextest cargo-nextest
works bun --version && found=yes || found=no
want bun bun

[ -n "${missing:-}" ] || exit 0
if ! works command -v micromamba; then
  echo "The runner tests need these conda-forge packages:$missing" >&2
  echo "Install them, or install micromamba and run this script again." >&2
  exit 1
fi
rm -rf "$tools"
# shellcheck disable=SC2086
micromamba create -y -p "$tools" -c conda-forge $packages
