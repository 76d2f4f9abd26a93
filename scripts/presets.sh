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

# Prints the Maven coordinates of the jars that a preset's hand-written Java uses, one a line.
java_libraries() {
  local list=$root/presets/$1/java-libraries.txt
  if [ -e "$list" ]; then sed '/^#/d' "$list"; fi
}

# Usage: copy_java_libraries FOLDER PRESET
copy_java_libraries() (
  local library
  # Maven would read the pom.xml of the caller's folder.
  mkdir "$1" && cd "$1" || exit
  for library in $(java_libraries "$2"); do
    mvn --batch-mode --quiet org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy \
      "-Dartifact=$library" "-DoutputDirectory=$1" -Dmdep.stripVersion || exit
  done
)

# Prints the folder of those jars, fetching them on first use. The list is its key.
fetch_java_libraries() {
  made_once "${cache:?}/jars/$1-$(java_libraries "$1" | sha256sum | cut -c1-12)" "the jars of the $1 preset" \
    copy_java_libraries "$1"
}

# Installs a preset's library, unless the caller names another copy.
install_library() {
  case $1 in
    pytorch)
      TORCH_ROOT=${TORCH_ROOT:-$(environment pytorch)} &&
        PYTORCH_JARS=${PYTORCH_JARS:-$(fetch_java_libraries pytorch)} && export TORCH_ROOT PYTORCH_JARS
      ;;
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

# Usage: preset_pom NAME VERSION
preset_pom() {
  local group artifact version dependencies=
  while IFS=: read -r group artifact version; do
    dependencies+="<dependency><groupId>$group</groupId><artifactId>$artifact</artifactId>"
    dependencies+="<version>$version</version></dependency>"
  done < <(java_libraries "$1")
  sed "s/@PRESET@/$1/; s/@VERSION@/$2/; s|<!-- @JAVA_LIBRARIES@ -->|$dependencies|" "$root/integrations/maven/preset.pom"
}

# Usage: install_preset NAME [REPOSITORY]
# It works in a folder of its own, since programs may be running on build/NAME.
install_preset() (
  local repository=${2:-$HOME/.m2/repository} version library jars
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
  # The pom names these.
  for library in $(java_libraries "$1" | cut -d: -f2); do rm "lib/$library.jar"; done
  jars=(lib/*.jar)
  jar --create --file sources.jar --date 2000-01-01T00:00:00Z -C src .
  preset_pom "$1" "$version" >preset.pom
  install_jar "$repository" sunda-runtime.jar -DgroupId=org.sunda -DartifactId=sunda-runtime \
    "-Dversion=$version" -Dpackaging=jar
  install_jar "$repository" "${jars[0]}" -DpomFile=preset.pom -Dsources=sources.jar
  say "installed org.sunda:sunda-$1:$version into $repository"
)

preset_demo() {
  preset "$1"
  java --enable-native-access=ALL-UNNAMED --class-path "$root/build/$1/lib/*" "$root/presets/$1/examples/Demo.java"
}
