# shellcheck shell=bash
# Installs the stage with a toolchain of its own. Sourced by ./dev, which sets $root and $toolchain.

# Puts the parts of the toolchain that Sunda runs into a folder. They find each other by relative paths.
copy_toolchain() (
  cd "${toolchain:?}" || exit
  local parts=(bin/{clang,clang++,clang-[0-9][0-9],ld.lld,patchelf,pkgconf} lib/{*.so*,clang,gcc,jvm} ./*-conda-linux-gnu)
  # Hard links take no space, but cannot cross file systems.
  mkdir "$1" && cp --archive --parents --link "${parts[@]}" "$1" 2>/dev/null && exit
  rm -rf "$1" && mkdir "$1" && cp --archive --parents "${parts[@]}" "$1"
)

# Usage: install_into PREFIX
install_into() {
  local prefix part
  mkdir -p -- "$1"/{bin,libexec,share} || die "cannot install into $1. Choose a folder that you can write to."
  prefix=$(realpath -- "$1")
  [ ! "$prefix" -ef "${root:?}/build/stage" ] || die "$1 is where Sunda is built. Choose another folder."

  # Everything is made first, so that a failure leaves an earlier installation whole.
  staging=$(mktemp -d "$prefix/.sunda-install.XXXXXX") || die "cannot install into $1. Choose a folder that you can write to."
  trap 'rm -rf "$staging"' EXIT
  cp --recursive "$root"/build/stage/{bin,libexec,share} "$staging"
  rm -r "$staging/libexec/sunda/sysroots" # Links into this user's cache.
  cp "$root/LICENSE" "$staging/share/sunda"
  copy_toolchain "$staging/libexec/sunda/toolchain"
  cmake "-Dprefix=$staging" -P "$root/scripts/relocate.cmake" >/dev/null

  for part in libexec/sunda share/sunda bin/sunda; do
    if [ -e "$prefix/$part" ]; then mv "$prefix/$part" "$staging/$part.old"; fi
    mv --no-target-directory "$staging/$part" "$prefix/$part"
  done
  say "installed $prefix/bin/sunda"
}
