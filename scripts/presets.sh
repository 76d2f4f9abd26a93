# shellcheck shell=bash
# Builds and installs the presets, and runs their demos. Sourced by ./dev, which sets $root.

# Prints the presets' names, one a line.
presets() {
  local settings
  for settings in "${root:?}"/presets/*/sunda.toml; do
    if [ -e "$settings" ]; then basename "$(dirname "$settings")"; fi
  done
}

require_preset() {
  grep -qxF -- "$1" <<<"$(presets)" && return
  say "there is no preset '$1'. The presets are: $(presets | paste -sd ' ')"
  exit 2
}

# Installs a preset's library, unless the caller names another copy.
install_library() {
  case $1 in
    pytorch) TORCH_ROOT=${TORCH_ROOT:-$(environment pytorch)} && export TORCH_ROOT ;;
    tensorflow) TENSORFLOW_ROOT=${TENSORFLOW_ROOT:-$(environment tensorflow)} && export TENSORFLOW_ROOT ;;
  esac || exit
}

# Usage: bind_preset NAME FLAG...
bind_preset() {
  install_library "$1"
  sunda build "$root/presets/$1/sunda.toml" "${@:2}"
}

# Usage: preset NAME [--bundle]
preset() {
  bind_preset "$1" -o "$root/build/$1" "${@:2}"
}

# Usage: install_jar REPOSITORY JAR MAVEN_FLAG...
install_jar() {
  mvn --batch-mode --quiet org.apache.maven.plugins:maven-install-plugin:3.1.4:install-file \
    "-DlocalRepositoryPath=$1" "-Dfile=$2" "${@:3}" >&2 || die "could not install into $1"
}

# Usage: install_preset NAME [REPOSITORY]
# It works in a folder of its own, since programs may be running on build/NAME.
install_preset() (
  local repository=${2:-$HOME/.m2/repository} version jars
  mkdir -p -- "$repository" && [ -w "$repository" ] ||
    die "cannot install into $repository. Choose a folder that you can write to."
  repository=$(realpath -- "$repository")
  version=$(sunda --version) && version=${version#sunda }
  work=$(mktemp -d "$root/build/install-$1.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  bind_preset "$1" -o "$work" --bundle >/dev/null

  # Maven would read the pom.xml of the caller's folder.
  cd "$work" || exit
  mv lib/sunda-runtime.jar .
  jars=(lib/*.jar)
  jar --create --file sources.jar --date 2000-01-01T00:00:00Z -C src .
  sed "s/@PRESET@/$1/; s/@VERSION@/$version/" "$root/integrations/maven/preset.pom" >preset.pom
  install_jar "$repository" sunda-runtime.jar -DgroupId=org.sunda -DartifactId=sunda-runtime \
    "-Dversion=$version" -Dpackaging=jar
  install_jar "$repository" "${jars[0]}" -DpomFile=preset.pom -Dsources=sources.jar
  say "installed org.sunda:sunda-$1:$version into $repository"
)

preset_demo() {
  preset "$1"
  java --enable-native-access=ALL-UNNAMED --class-path "$root/build/$1/lib/*" "$root/presets/$1/examples/Demo.java"
}
