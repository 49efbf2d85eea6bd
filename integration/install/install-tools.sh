#!/bin/sh
# Installs a current Node into .tools/ beside this script, unless the machine's own is one.
set -eu

major=26
tools=$(cd "$(dirname "$0")" && pwd)/.tools
PATH=$tools/bin:$PATH

[ "$(node -p 'parseInt(process.versions.node)')" -ge "$major" ] && exit 0
if ! command -v micromamba >/dev/null; then
  echo "The install tests need Node $major or later." >&2
  echo "Install it, or install micromamba and run this script again." >&2
  exit 1
fi
rm -rf "$tools"
micromamba create -y -p "$tools" -c conda-forge "nodejs=$major"
