#!/bin/sh
# Installs the tools that these tests need and the machine lacks, or has in too old a version.
# Those of conda-forge go into .tools/ at the repository's root. Ruby's and PHP's test runners are only in Debian.
set -eu

tools=$(cd "$(dirname "$0")/../.." && pwd)/.tools
PATH=$tools/bin:$PATH
packages= missing= debian=

works() {
  "$@" >/dev/null 2>&1
}

# at_least VERSION COMMAND… asks whether the first number that the command prints is VERSION or later.
at_least() {
  least=$1
  shift
  has=$("$@" 2>/dev/null | grep -oE '[0-9]+\.[0-9]+' | head -n 1)
  [ -n "$has" ] && [ "$(printf '%s\n%s\n' "$least" "$has" | sort -V | head -n 1)" = "$least" ]
}

# from_conda PROGRAM PACKAGES CHECK… The environment is made anew, so what it already holds is asked for again.
from_conda() {
  program=$1 names=$2
  shift 2
  if ! works "$@"; then missing="$missing $names"; elif [ ! -e "$tools/bin/$program" ]; then return 0; fi
  packages="$packages $names"
}

from_debian() {
  names=$1
  shift
  works "$@" || debian="$debian $names"
}

modules='pytest, pytest_cov, xdist, pip, setuptools, hatchling, editables, flit_core, pdm.backend, poetry.console'
from_conda go go-nocgo at_least 1.24 go version
from_conda uv uv uv --version
from_conda python3 'python pytest pytest-cov pytest-xdist pip setuptools hatchling editables flit-core pdm-backend poetry' \
  sh -c "python3 -c 'import $modules' && pytest --version"
from_conda cargo rust at_least 1.85 cargo --version
from_conda cargo-nextest cargo-nextest cargo-nextest --version
from_conda bun bun at_least 1.2 bun --version
from_conda gradle 'gradle openjdk=17' at_least 8.5 gradle --version
from_conda mvn 'maven openjdk=17' at_least 3.8 mvn --version

from_debian 'ruby ruby-rspec ruby-minitest rake bundler' sh -c 'ruby -rminitest -rrspec -rrake -e 0 && bundle --version'
from_debian 'phpunit composer' sh -c 'phpunit --version && command -v composer'
# conda-forge's JDK does not trust a machine's own certificates, which the tests' downloads may need.
from_debian default-jdk-headless env PATH="${PATH#*:}" javac -version
from_debian 'cmake make g++' sh -c 'ctest --version && make --version && c++ --version'
from_debian libgtest-dev sh -c 'echo "#include <gtest/gtest.h>" | c++ -E -x c++ -'

if [ -n "$debian" ]; then
  if [ "$(id -u)" != 0 ] || ! works command -v apt-get; then
    echo "The runner tests need what these Debian packages hold:$debian" >&2
    echo "Install them, and run this script again." >&2
    exit 1
  fi
  apt-get update -qq
  # shellcheck disable=SC2086
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $debian
fi

[ -n "$missing" ] || exit 0
if ! works command -v micromamba; then
  echo "The runner tests need these conda-forge packages:$missing" >&2
  echo "Install them, or install micromamba and run this script again." >&2
  exit 1
fi
rm -rf "$tools"
# shellcheck disable=SC2086
micromamba create -y -p "$tools" -c conda-forge $packages
