#include <algorithm>

#include "test/read/reading.hpp"

namespace sunda::read {
namespace {

using Headers = Reading;

TEST_F(Headers, RootsAreTheHeadersFolderAndBelow) {
  write("other/far.hpp", "struct Far { int reached(); }; struct Unused; int far();");
  write("lib/sub/deep.hpp", "int deep();");
  write("lib/near.hpp", "#include \"sub/deep.hpp\"\nint near();");
  request.headers = {write("lib/top.hpp", "#include \"near.hpp\"\n#include \"../other/far.hpp\"\nFar top();")};
  readRequest();
  EXPECT_EQ(namesOf(api.functions), (Names{"deep", "near", "top"}));
  EXPECT_EQ(namesOf(api.records), Names{"Far"});
  EXPECT_FALSE(record("Far").isRoot);
  EXPECT_EQ(function("Far::reached").location.file, std::filesystem::canonical(folder / "other/far.hpp"));
  EXPECT_TRUE(function("deep").isRoot);
  EXPECT_EQ(function("near").location.line, 2U);
  EXPECT_EQ(std::ranges::count_if(api.files, [](const std::string& file) { return std::filesystem::exists(file); }), 4);
}

TEST_F(Headers, AHeaderInASharedFolderBringsOnlyItsOwn) {
  write("prefix/conda-meta/history", "");
  write("prefix/include/zconf.h", "int sibling();");
  write("prefix/include/zip/part.h", "int part();");
  write("prefix/include/unrelated.h", "int unrelated();");
  write("prefix/include/other/thing.h", "int thing();");
  write("prefix/include/zip.h",
        "#include \"zconf.h\"\n#include <zip/part.h>\n#include <unrelated.h>\n#include \"other/thing.h\"\nint zip();");
  request.command.push_back("-I" + (folder / "prefix/include").string());
  request.headers = {"zip.h"};
  readRequest();
  EXPECT_EQ(namesOf(api.functions), (Names{"sibling", "part", "zip"}));
}

TEST_F(Headers, WhatAnExtraHeaderIncludesIsNoRoot) {
  write("extra/used.hpp", "int used();");
  request.extraHeaders = {write("extra/helpers.hpp", "#include \"used.hpp\"\nint helper();")};
  read("int own();");
  EXPECT_EQ(namesOf(api.functions), (Names{"own", "helper"}));
}

TEST_F(Headers, PathsMayHaveSpacesAndAccents) {
  request.headers = {write("caf\u00e9 noir/mon api.hpp", "int cup();")};
  readRequest();
  EXPECT_EQ(function("cup").location.file, request.headers[0]);
  EXPECT_TRUE(compiles("int n = ::cup();"));
}

TEST_F(Headers, PlainSymbolsMakeAHeaderC) {
  request.isDefined = [](std::string_view symbol) { return symbol == "plain" || symbol == "_Z7mangledv"; };
  request.headers = {write("c/plain.h", "int plain(void);"), write("cpp/mangled.h", "int mangled();")};
  readRequest();
  EXPECT_EQ(api.includes,
            "extern \"C\" {\n#include \"" + request.headers[0] + "\"\n}\n#include \"" + request.headers[1] + "\"\n");
}

TEST_F(Headers, CWordsThatCppLacksOrReservesAreReplaced) {
  request.headers = {write("old.h", R"(
    #include <stdlib.h>
    struct node { int class; struct node* new; };
    _Bool copy(char* restrict to, register int this, size_t template);)")};
  readRequest();
  EXPECT_EQ(namesOf(record("node").fields), (Names{"class_", "new_"}));
  EXPECT_EQ(namesOf(function("copy").parameters), (Names{"to", "this_", "template_"}));
  EXPECT_TRUE(function("copy").result.is(api::Primitive::Bool));
  EXPECT_TRUE(compiles("#include <vector>\nextern \"C\" bool copy(char*, int, size_t); int n = (new node)->class_;"));
}

TEST_F(Headers, ACHeaderMayCountOnTheStandardOnes) {
  request.headers = {write("old.h", "size_t save(FILE* file, uint8_t quality);")};
  readRequest();
  EXPECT_EQ(namesOf(api.functions), Names{"save"});
  EXPECT_TRUE(compiles("size_t written = save(stdout, 9);"));
}

TEST_F(Headers, CThatNoDefineCanMendIsSaidToBeC) {
  request.headers = {write("old.h", "static inline int* cast(void* p) { return p; }")};
  EXPECT_TRUE(mentions(refusal(), "valid C"));
}

TEST_F(Headers, MacrosThatShadowDeclarationsAreUndefined) {
  read(R"(
    struct File { struct { int pid; } kill; };
    int getc2(File*);
    #define getc2(f) ((f)->broken)
    #define pid kill.pid)");
  const api::Field& field = record("File").fields[0];
  const std::string access = "f." + field.outers.at(0).name + "." + field.member;
  EXPECT_TRUE(compiles("File f; int a = " + function("getc2").cpp + "(&f) + " + access + ";"));
  EXPECT_TRUE(api.skips.empty());
}

TEST_F(Headers, AMissingHeaderIsRefusedWithTheFix) {
  request.headers = {"nowhere/absent.h"};
  EXPECT_TRUE(mentions(refusal(), "'nowhere/absent.h' file not found"));
  const std::string message = refusal("\n#include <absent.h>");
  EXPECT_TRUE(mentions(message, "api.hpp:2: 'absent.h' file not found"));
  EXPECT_TRUE(mentions(message, "-I"));
  EXPECT_TRUE(mentions(message, "--pkg-config"));
}

TEST_F(Headers, ABrokenHeaderIsRefusedWithItsLine) {
  EXPECT_TRUE(mentions(refusal("int fine();\nWidget broken();"), "api.hpp:2: unknown type name 'Widget'"));
  EXPECT_TRUE(mentions(refusal("\n\nnamespace open {\n"), "api.hpp:3: expected '}'"));
  EXPECT_TRUE(mentions(refusal("template <class T> void f(T t) { t.x(); }\ninline void g() { f(1); }"), "api.hpp:2)"));
  EXPECT_TRUE(mentions(refusal(std::string("\177ELF\0\377\376{{(", 10)), "api.hpp:1: "));
}

TEST_F(Headers, OnlyTheFirstErrorsAreShown) {
  std::string text;
  for (int line = 0; line < 50; ++line) text += "Widget broken" + std::to_string(line) + "();\n";
  const std::string message = refusal(text);
  EXPECT_EQ(std::ranges::count(message, '\n'), 6);
}

TEST_F(Headers, WrongFlagsAreRefused) {
  request.command.emplace_back("-std=c++99");
  EXPECT_TRUE(mentions(refusal("int f();"), "c++99"));
}

TEST_F(Headers, AnEmptyHeaderDeclaresNothing) {
  read("");
  EXPECT_TRUE(api.functions.empty() && api.records.empty() && api.variables.empty() && api.skips.empty());
}

}  // namespace
}  // namespace sunda::read
