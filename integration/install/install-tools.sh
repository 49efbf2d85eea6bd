#!/bin/sh
# Installs a current Node into .tools/node, unless the machine's own is one, and npm 12 into .tools/npm.
set -eu

major=26
tools=$(cd "$(dirname "$0")" && pwd)/.tools
PATH=$tools/node/bin:$PATH

if [ "$(node -p 'parseInt(process.versions.node)')" -lt "$major" ]; then
  if ! command -v micromamba >/dev/null; then
    echo "The install tests need Node $major or later." >&2
    echo "Install it, or install micromamba and run this script again." >&2
    exit 1
  fi
  rm -rf "$tools"
  micromamba create -y -p "$tools/node" -c conda-forge "nodejs=$major"
  hash -r
fi
[ -x "$tools/npm/node_modules/.bin/npm" ] || npm install --no-audit --prefix "$tools/npm" npm@12
