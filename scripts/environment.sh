# shellcheck shell=bash
# Sourced by the commands: finds a conda client, and makes environments from the project's files.
root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build=$root/build
cache=${XDG_CACHE_HOME:-$HOME/.cache}/pinakes
mkdir -p "$build" "$cache"

conda_client() {
  command -v micromamba || command -v mamba || command -v conda || "$root/scripts/fetch-micromamba" "$cache"
}

# Prints the folder of the environment that FILE describes. It is named by the file's contents, so clones share it.
environment() {
  local prefix client
  prefix=$cache/env/$(sha256sum <"$1" | cut -c1-12)
  mkdir -p "$cache/env"
  {
    flock 8
    if [[ ! -e $prefix/.complete ]]; then
      echo "Installing what ${1#"$root"/} lists into $prefix (once)" >&2
      client=$(conda_client) || return
      rm -rf "$prefix"
      "$client" env create --yes --quiet --prefix "$prefix" --file "$1" </dev/null >&2 || return
      touch "$prefix/.complete"
    fi
  } 8>"$prefix.lock"
  echo "$prefix"
}
