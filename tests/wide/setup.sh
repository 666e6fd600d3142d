#!/usr/bin/env bash
# Installs what the wide tests drive, apart from Python packages. It is written for Debian and Ubuntu.
set -euo pipefail

missing=()
for pair in chromium:chromium firefox-esr:firefox-esr WebKitWebDriver:webkit2gtk-driver Xvfb:xvfb xauth:xauth nginx:nginx; do
  PATH="$PATH:/usr/sbin" command -v "${pair%:*}" >/dev/null || missing+=("${pair#*:}")
done
if ((${#missing[@]})); then
  root=$([ "$(id -u)" = 0 ] || echo sudo)
  $root apt-get update -qq
  $root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" fonts-dejavu-core
fi

if [ ! -x .wide/bin/quarto ] || [ ! -x .wide/bin/geckodriver ]; then
  conda=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "Quarto and geckodriver come from conda-forge. Install micromamba, mamba or conda first." >&2
    exit 1
  }
  "$conda" create --quiet --yes --prefix "$PWD/.wide" --override-channels --channel conda-forge \
    'quarto>=1.9,<2' 'geckodriver>=0.36,<1'
fi
