# shellcheck shell=bash
# Runs the tests, and refreshes the files that they compare with. Sourced by ./dev, which sets $root.

# Maven itself runs too briefly to gain from the optimising JIT. The tests run in another JVM.
maven() {
  MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC ${MAVEN_OPTS:-}" \
    mvn --batch-mode --no-transfer-progress --file "${root:?}/pom.xml" "$@"
}

junit() {
  SUNDA_LIBRARIES=$(environment libraries)
  export SUNDA_LIBRARIES
  maven test "$@"
}

# Usage: junit_on JVM ARG...
# Runs tests whose programs then run on 17, 21, 25, 25-jni (JDK 25 with the JNI back end), or an emulated platform.
junit_on() {
  local home
  case $1 in
    linux-arm64 | windows-x86_64) home=$(jdk_home 25) ;;
    *) home=$(jdk_home "${1%-jni}") ;;
  esac
  junit "-Dtested.jvm=$1" "-Dtested.jvm.home=$home" "${@:2}"
}

# Usage: unpack_fftw_header FOLDER
unpack_fftw_header() {
  unpack_debian "$1" trixie amd64 libfftw3-dev && mv "$1/usr/include/fftw3.h" "$1" && rm -r "${1:?}/usr"
}

# Usage: fetch linux-arm64|windows-x86_64|tinyxml2|fftw|tesseract
# Prints the folder of a platform's real libraries, after installing its emulator too, or that of a library's files.
fetch() {
  case $1 in
    linux-arm64 | windows-x86_64) install_emulator "$1" && environment "libraries/$1" ;;
    tinyxml2) made_once "${cache:?}/sources/$1" "TinyXML-2's sources" unpack_debian_sources trixie tinyxml2 ;;
    fftw) made_once "${cache:?}/sources/$1" "FFTW's header" unpack_fftw_header ;;
    tesseract) environment "$1" ;;
    *) die "there is nothing called $1 to fetch: choose linux-arm64, windows-x86_64, tinyxml2, fftw or tesseract" ;;
  esac
}

# The tests of what a program can rely on, which must hold on every JVM.
program_tests='CasesTest,SanitizerTest,*FaultsTest,MemoryTest,ResourcesTest,RandomLifetimesTest,CallTiersTest'
program_tests+=',JarsTest,BundleTest,LoadingTest,SharedRuntimeTest,JavaCppJarsTest,JdksTest,SignalsTest'
program_tests+=',InstallTest#*BuildsTheExample'

emulated_platforms=(linux-arm64 windows-x86_64)

# Usage: test_platform PLATFORM
test_platform() {
  junit_on "$1" '-Dtest=CasesTest,*FaultsTest,MemoryTest,ResourcesTest,RandomLifetimesTest,CallTiersTest,SharedRuntimeTest'
  junit_on "$1" -Dtest=InheritTest
  junit_on "$1" -Dtest=RandomApiTest -Dseeds=1-100
}

# Usage: sample_platform PLATFORM
# What differs most by platform, in few bindings: three groups of cases, variable arguments, and faults of one header.
sample_platform() {
  local cases='attributes|checks|container-primitives|exceptions|overloads-collapse|spans-and-ranges|unsigned-values'
  cases+='|use-after-close|container-sequences|container-views|declared-not-defined|inheritance|inherited-pure-virtual'
  cases+='|java-keyword-names|many-callbacks|pointers-and-strings|callback-failures|errno-between-calls'
  cases+='|lifetime-variable-arguments'
  junit_on "$1" "-Dcases=$cases" \
    '-Dtest=CasesTest,FaultsTest#runningOutOfStack*+theJvmExits*+badArguments*,MemoryTest#passingTheLimit*'
}

compiler_tests() {
  ctest --test-dir "$root/build/cmake" --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
}

# Usage: together 'COMMAND' 'COMMAND'...
# Runs the commands at once, waits for all of them, and fails if any did.
together() {
  local command failed=() pids=() i
  for command; do
    # A background job would otherwise ignore Ctrl-C.
    (trap - INT && eval "$command") &
    pids+=($!)
  done
  for i in "${!pids[@]}"; do wait "${pids[i]}" || failed+=("${@:i+1:1}"); done
  [ ${#failed[@]} -eq 0 ] || die "failed: $(printf '%s, ' "${failed[@]}" | sed 's/, $//')"
}

# Usage: download PRESET...
# Fetches what the tests need. One at a time, since a package cache takes one writer.
download() {
  local name
  for name in ruff libraries browser jdk17; do environment "$name" >/dev/null; done
  for name in "${emulated_platforms[@]}" tinyxml2 fftw; do fetch "$name" >/dev/null; done
  for name; do install_library "$name"; done
  maven --quiet generate-test-resources ${1:+"-Dpresets=$*"}
}

build_presets() {
  local name
  for name; do preset "$name"; done
}

# Usage: run_tests PRESET...
# Each step has a part that leaves a core idle: a download, a link or one long file. Another step fills it.
run_tests() {
  local platform
  build runtime
  together 'build all tests' "download $*"
  together lint compiler_tests "build_presets $*"
  junit --fail-at-end ${1:+"-Dpresets=$*"}
  junit_on 17 "-Dtest=$program_tests"
  for platform in "${emulated_platforms[@]}"; do sample_platform "$platform"; done
}

test_preset() {
  preset "$1"
  junit '-Dtest=Preset*Test' "-Dpresets=$1" "-Dchecks=${2:-.*}"
}

# Usage: survey REGEX
survey() {
  SUNDA_SURVEY=$(environment survey)
  export SUNDA_SURVEY
  rm -f "$root/build/survey/table.md"
  local status=0
  junit -Dtest=LibrariesTest "-Dlibraries=$1" >&2 || status=$?
  cat "$root/build/survey/table.md"
  return "$status"
}

# Usage: test_spark [pytorch]
test_spark() {
  if [ $# -gt 0 ]; then preset pytorch; fi
  junit_on 17 "-Dtest=Spark${1:+Scores}Test" -Dslow=true
}

# Runs programs on Debian 13's C library.
test_new_glibc() {
  local folder
  folder=$(made_once "${cache:?}/emulators/glibc-1" "Debian 13's C library" unpack_debian trixie amd64 libc6)
  preset tensorflow
  SUNDA_NEW_GLIBC=$folder/usr/lib/x86_64-linux-gnu junit -Dtest=ExecutableStackTest
}

test_slow() {
  local platform
  SUNDA_PYTHON=$(environment pytorch-python)/bin/python
  export SUNDA_PYTHON
  preset pytorch
  junit -Dtest=PresetProgramsTest -Dpresets=pytorch -Dslow=true
  junit '-Dtest=CasesTest,SanitizerTest,MemoryTest#droppedObjectsStayBounded' -Dslow=true
  junit '-Dtest=ResourcesTest#aLargeHeapGetsNoFullCollection,BundleTest#mayBeLarger*' -Dslow=true
  junit '-Dtest=Inherit*Test,InstallTest#mavenBuildsTheExample' -Dslow=true
  junit_on 17 -Dtest=InheritTest
  junit_on 17 '-Dtest=Spark*Test' -Dslow=true
  junit -Dtest=PublishedJarsTest,MavenJavaCppTest -Dslow=true
  junit_on 17 -Dtest=PublishedJarsTest -Dslow=true
  junit -Dtest=RebuiltPresetsTest -Dslow=true
  junit_on 21 "-Dtest=$program_tests"
  junit_on 25-jni "-Dtest=$program_tests,org/sunda/runtime/*Test" -Dbackend=jni
  for platform in "${emulated_platforms[@]}"; do test_platform "$platform"; done
  test_new_glibc
  survey '.*'
}

accept_golden_files() {
  build tests
  SUNDA_UPDATE_GOLDEN=1 compiler_tests --tests-regex '^generate_test$'
}

# Usage: accept_missing_members PRESET...
accept_missing_members() {
  build_presets "$@"
  junit -Dtest=PresetApiTest "-Dpresets=$*" -Dchecks=parity -Dparity=rewrite
}
