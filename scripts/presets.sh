# shellcheck shell=bash
# Builds the presets and runs their demos. Sourced by ./dev, which sets $root.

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

# Installs the preset's library, unless the caller names another copy, and binds it into build/NAME.
preset() {
  case $1 in
    pytorch) TORCH_ROOT=${TORCH_ROOT:-$(environment pytorch)} && export TORCH_ROOT ;;
    tensorflow) TENSORFLOW_ROOT=${TENSORFLOW_ROOT:-$(environment tensorflow)} && export TENSORFLOW_ROOT ;;
  esac || exit
  sunda build "$root/presets/$1/sunda.toml" -o "$root/build/$1"
}

preset_demo() {
  preset "$1"
  java --enable-native-access=ALL-UNNAMED --class-path "$root/build/$1/lib/*" "$root/presets/$1/examples/Demo.java"
}
