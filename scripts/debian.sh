# shellcheck shell=bash
# Unpacks Debian's packages into a folder, with nothing installed on the machine. Sourced by ./dev.

# Usage: unpack_debian FOLDER SUITE ARCHITECTURE PACKAGE...
# The packages come from this machine's own mirror, through an apt state that is thrown away.
unpack_debian() (
  local folder=$1 suite=$2 architecture=$3 mirror state package link
  command -v apt-get >/dev/null || die "needs Debian's apt-get, to fetch ${*:4}"
  mirror=$(apt-get indextargets --no-release-info --format "\$(REPO_URI)" | grep -m1 '/debian/$') ||
    die "needs a Debian mirror among apt's sources, to fetch ${*:4}"
  state=$(mktemp -d) || exit
  trap 'rm -rf "$state"' EXIT
  mkdir -p "$folder" "$state"/{lists,cache/archives}/partial && cd "$state" || exit
  echo "deb $mirror $suite main" >sources.list
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$state/lists" -o Dir::State::status=/dev/null -o "Dir::Cache=$state/cache"
    -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture" -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update && "${apt[@]}" download "${@:4}" || exit
  for package in ./*.deb; do dpkg-deb --extract "$package" "$folder" || exit; done

  # An absolute link would lead out of the folder.
  while IFS= read -r -d '' link; do
    ln --symbolic --relative --force --no-target-directory "$folder$(readlink "$link")" "$link" || exit
  done < <(find "$folder" -type l -lname '/*' -print0)
)
