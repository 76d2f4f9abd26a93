#!/usr/bin/env bash
# Binds real libraries with no configuration, and prints the table of docs/libraries.md. Run it through ./dev survey.
# Usage: survey.sh LIBRARIES_PREFIX SURVEY_PREFIX
set -euo pipefail
cd "$(dirname "$0")/.."
tested=$1 surveyed=$2

# Usage: row PREFIX PACKAGE STYLE SUNDA_ARGUMENTS...
row() {
  local prefix=$1 package=$2 style=$3 version output=build/survey/$2
  version=$("$surveyed/bin/jq" -r .version "$prefix/conda-meta/$package"-[0-9]*.json)
  sunda build "${@:4}" --package survey -I "$prefix/include" -L "$prefix/lib" -o "$output" >&2
  "$surveyed/bin/jq" -r --arg start "| $package $version | $style" --from-file scripts/survey.jq "$output/report.json"
}

echo '| Library | Style | Non-template functions bound | Of those, by an equivalent overload | Signature taken | No symbol | Other | Members of templates bound |'
echo '|---|---|---|---|---|---|---|---|'
row "$tested" yaml-cpp 'Handles, iterators' yaml-cpp/yaml.h -l yaml-cpp
row "$tested" re2 'String views' re2/re2.h re2/set.h -l re2
row "$tested" leveldb 'Interfaces, no RTTI' leveldb/{db,write_batch,comparator}.h -l leveldb
row "$surveyed" xapian-core 'Its own smart pointers' xapian.h -l xapian
row "$surveyed" poco 'Its own smart pointer, deep hierarchies' Poco/DOM/{DOMParser,DOMWriter,Document,Element,Text,NodeList}.h \
  Poco/Util/XMLConfiguration.h -l PocoUtil -l PocoXML -l PocoFoundation
row "$surveyed" nlohmann_json 'Header-only templates' nlohmann/json.hpp
row "$surveyed" pugixml 'Small values that point into a tree' pugixml.hpp -l pugixml
row "$surveyed" jsoncpp 'A variant class, builders' json/json.h -l jsoncpp
row "$surveyed" muparser 'Function pointers' muParser.h -l muparser
