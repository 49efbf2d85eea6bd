#!/bin/sh
# Installs bubblewrap into .tools/bubblewrap, and Maven into .tools/maven unless the machine has it.
set -eu

tools=$(cd "$(dirname "$0")" && pwd)/.tools

install() {
  if ! command -v micromamba >/dev/null; then
    echo "The sandbox tests need $1. Install it, or install micromamba and run this script again." >&2
    exit 1
  fi
  micromamba create -y -p "$tools/$1" -c conda-forge "$@"
}

PATH=$tools/bubblewrap/bin:$tools/maven/bin:$PATH
command -v bwrap >/dev/null || install bubblewrap
command -v mvn >/dev/null || install maven openjdk
