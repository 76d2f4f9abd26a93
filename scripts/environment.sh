# shellcheck shell=bash
# Creates and activates the pinned conda-forge environments. Sourced by ./dev, which sets $root.

cache=${SUNDA_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/sunda}

say() { printf 'dev: %s\n' "$*" >&2; }
die() { say "$*" && exit 1; }

# Usage: made_once FOLDER WHAT MAKER ARG...
# Prints a folder, which `MAKER FOLDER ARG...` makes on first use while any other caller waits.
made_once() {
  if [ ! -e "$1/.complete" ]; then
    mkdir -p "$(dirname "$1")"
    (
      flock 9
      [ -e "$1/.complete" ] && exit
      say "creating $2 in $1"
      rm -rf "$1"
      "$3" "$1" "${@:4}" </dev/null >&2 9>&- && touch "$1/.complete"
    ) 9>"$1.lock" || die "could not create $2"
  fi
  printf '%s\n' "$1"
}

# Usage: make_environment PREFIX FILE
make_environment() {
  local tool packages platform
  tool=$(command -v micromamba || command -v mamba || command -v conda) ||
    die "needs micromamba, mamba or conda on PATH: https://mamba.readthedocs.io"
  mapfile -t packages < <(sed -n 's/^  - //p' "$2")
  platform=$(sed -n 's/^platforms: \[\(.*\)]$/\1/p' "$2")
  # The solver cannot see another platform's C library.
  env ${platform:+"CONDA_SUBDIR=$platform" CONDA_OVERRIDE_GLIBC=2.28} \
    "$tool" create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${packages[@]}"
}

# Prints the prefix of environments/NAME.yml, creating it on first use. The file's content is its key.
environment() {
  local file=${root:?}/environments/$1.yml
  made_once "$cache/envs/${1//\//-}-$(sha256sum <"$file" | cut -c1-12)" "the $1 environment" make_environment "$file"
}

# Prints the home of JDK 17, 21 or 25, which is the toolchain's.
jdk_home() {
  local prefix
  case $1 in
    17 | 21) prefix=$(environment "jdk$1") ;;
    25) prefix=$(environment toolchain) ;;
    *) die "there is no JDK $1: choose 17, 21, 25, linux-arm64 or windows-x86_64" ;;
  esac || exit
  printf '%s\n' "$prefix/lib/jvm"
}

activate_toolchain() {
  toolchain=$(environment toolchain)
  export JAVA_HOME=$toolchain/lib/jvm
  export PATH=$root/build/stage/bin:$JAVA_HOME/bin:$toolchain/bin:$PATH
  export CCACHE_DIR=$cache/ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
  export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
  export MAVEN_ARGS="-Dmaven.repo.local=$cache/maven ${MAVEN_ARGS:-}"
  # conda-forge's JDK ships its own roots; a machine behind a proxy trusts more than those.
  if [ -r /etc/ssl/certs/java/cacerts ]; then
    export MAVEN_OPTS="-Djavax.net.ssl.trustStore=/etc/ssl/certs/java/cacerts ${MAVEN_OPTS:-}"
  fi
}
