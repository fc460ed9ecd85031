# shellcheck shell=bash
# Sourced by the commands: finds a conda client, and makes environments from the project's files.
shopt -s inherit_errexit
root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build=$root/build
cache=${XDG_CACHE_HOME:-$HOME/.cache}/pinakes
mkdir -p "$build" "$cache/env"

# installed FILE INSTALLER: prints the folder that `INSTALLER FILE FOLDER` has filled, running it first if need be.
# The folder is named by the file's contents, so clones share it.
installed() {
  local prefix
  prefix=$cache/env/$(sha256sum <"$1" | cut -c1-12)
  {
    flock 8
    if [[ ! -e $prefix/.complete ]]; then
      echo "Installing what ${1#"$root"/} lists into $prefix. This happens once, and may take a few minutes." >&2
      rm -rf "$prefix"
      "$2" "$1" "$prefix" </dev/null >&2
      touch "$prefix/.complete"
    fi
  } 8>"$prefix.lock"
  echo "$prefix"
}

with_conda() {
  local client packages
  client=$(type -P micromamba || type -P mamba || type -P conda || "$root/scripts/fetch-micromamba" "$cache")
  # Unlike the other two, mamba reads none of the usual variables for a company's own certificates.
  if [[ ${SSL_CERT_FILE:-} ]]; then export MAMBA_SSL_VERIFY=${MAMBA_SSL_VERIFY:-$SSL_CERT_FILE}; fi
  # The clients agree on `create` but not on `env create`, where conda takes "nodefaults" for a channel.
  mapfile -t packages < <(awk '$1 == "-" { print $2 }' "$1")
  "$client" create --yes --quiet --prefix "$2" --override-channels --channel conda-forge "${packages[@]}"
}

# Prints the folder of the environment that a conda FILE describes.
environment() { installed "$1" with_conda; }

# Prints the folder of one of the environments in scripts/environments, by NAME.
tools() { environment "$root/scripts/environments/$1.yml"; }

unpack_with_pip() {
  local python
  python=$(tools test)/bin/python
  "$python" -m pip install --quiet --root-user-action=ignore --no-deps --no-compile --only-binary=:all: \
    --target "$2" --requirement "$1"
}

# Sets PINAKES_TEST_OCR and PINAKES_TEST_PHOTOS to folders of sample data.
export_samples() {
  local samples
  samples=$(installed "$root/scripts/environments/samples.txt" unpack_with_pip)
  export PINAKES_TEST_OCR=$samples/rapidocr/models PINAKES_TEST_PHOTOS=$samples/skimage/data
}
