# shellcheck shell=bash
# Creates and activates the pinned conda-forge environments. Sourced by ./dev, which sets $root.

cache=${SUNDA_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/sunda}

say() { printf 'dev: %s\n' "$*" >&2; }
die() { say "$*" && exit 1; }

# Prints the prefix of environments/NAME.yml, creating it on first use. The file's content is its key.
environment() {
  local file=${root:?}/environments/$1.yml prefix tool packages
  prefix=$cache/envs/${1//\//-}-$(sha256sum <"$file" | cut -c1-12)
  if [ ! -e "$prefix/.complete" ]; then
    tool=$(command -v micromamba || command -v mamba || command -v conda) ||
      die "needs micromamba, mamba or conda on PATH: https://mamba.readthedocs.io"
    mapfile -t packages < <(sed -n 's/^  - //p' "$file")
    mkdir -p "$cache/envs"
    (
      flock 9
      [ -e "$prefix/.complete" ] && exit
      say "creating the $1 environment in $prefix"
      rm -rf "$prefix"
      "$tool" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${packages[@]}" >&2 &&
        touch "$prefix/.complete"
    ) 9>"$prefix.lock" || die "could not create the $1 environment"
  fi
  printf '%s\n' "$prefix"
}

# Prints the home of JDK 17, 21 or 25, which is the toolchain's.
jdk_home() {
  local prefix
  case $1 in
    17 | 21) prefix=$(environment "jdk$1") ;;
    25) prefix=$(environment toolchain) ;;
    *) die "there is no JDK $1: choose 17, 21 or 25" ;;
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
