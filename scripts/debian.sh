# shellcheck shell=bash
# Unpacks Debian's packages into a folder, with nothing installed on the machine. Sourced by ./dev.

# Usage: debian_download FOLDER deb|deb-src SUITE ARCHITECTURE APT_ARGUMENT...
# Runs apt-get in the folder, on this machine's own mirror and with a state of its own.
debian_download() (
  local state=$1 mirror
  command -v apt-get >/dev/null || die "needs Debian's apt-get, for apt-get ${*:5}"
  mirror=$(apt-get indextargets --no-release-info --format "\$(REPO_URI)" | grep -m1 '/debian/$') ||
    die "needs a Debian mirror among apt's sources, for apt-get ${*:5}"
  mkdir -p "$state"/{lists,cache/archives}/partial && cd "$state" || exit
  echo "$2 $mirror $3 main" >sources.list
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$state/lists" -o Dir::State::status=/dev/null -o "Dir::Cache=$state/cache"
    -o "APT::Architecture=$4" -o "APT::Architectures=$4" -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update && "${apt[@]}" "${@:5}"
)

# Usage: unpack_debian FOLDER SUITE ARCHITECTURE PACKAGE...
unpack_debian() {
  local package link
  debian_download "$1/download" deb "$2" "$3" download "${@:4}" || return
  for package in "$1"/download/*.deb; do dpkg-deb --extract "$package" "$1" || return; done
  rm -r "$1/download"

  # An absolute link would lead out of the folder.
  while IFS= read -r -d '' link; do
    ln --symbolic --relative --force --no-target-directory "$1$(readlink "$link")" "$link" || return
  done < <(find "$1" -type l -lname '/*' -print0)
}

# Usage: unpack_debian_sources FOLDER SUITE PACKAGE
# They are as their makers released them, without Debian's patches.
unpack_debian_sources() {
  debian_download "$1/download" deb-src "$2" amd64 source --download-only "$3" &&
    tar --extract --strip-components=1 --directory "$1" --file "$1"/download/*.orig.tar.?z &&
    rm -r "$1/download"
}
