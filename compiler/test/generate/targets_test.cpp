// One set of classes for several targets. tests/targets runs such a jar on each.

#include <gmock/gmock.h>

#include "test/generate/generating.hpp"

namespace sunda::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::Pair;

/// For Linux and then Windows, with what only one of them has between what both have.
Generated forBoth(const std::string& onLinux, const std::string& onWindows,
                  const std::string& after = "", const std::string& rules = "") {
  return generateForTargets(
      "#ifdef _WIN32\n" + onWindows + "\n#else\n" + onLinux + "\n#endif\n" + after,
      {"linux-x86_64", "windows-x86_64"}, rules);
}

api::ReportEntry entryOf(const Generated& generated, const std::string& name) {
  const auto& report = generated.products.report;
  EXPECT_EQ(std::ranges::count(report, name, &api::ReportEntry::name), 1) << name;
  const auto found = std::ranges::find(report, name, &api::ReportEntry::name);
  return found == report.end() ? api::ReportEntry() : *found;
}

TEST(Targets, OtherThunksAndOffsetsNeedNoBranch) {
  const Generated generated = forBoth("struct Sack { int a; int b; }; int f(long);",
                                      "struct Sack { int b; int a; }; int f(long long);");
  EXPECT_THAT(generated.java(), Not(HasSubstr("Platforms")));
  EXPECT_NE(generated.table(0), generated.table(1));
  EXPECT_EQ(generated.products.libraries[1].resource, "demo/internal/windows-x86_64/sunda_api.dll");
  EXPECT_THAT(generated.java(), HasSubstr(R"(L, "linux-x86_64", "windows-x86_64");)"));
}

TEST(Targets, OneSlotDoesNotShareAnIndexWithTwo) {
  // The size of an element is one slot for both arrays on Linux, and two on Windows.
  const Generated generated =
      forBoth("struct Sack { int a[2]; int b[2]; };", "struct Sack { int a[2]; unsigned b[2]; };");
  EXPECT_THAT(generated.java(),
              AllOf(HasSubstr("int a(int i) {\n    int result$"),
                    HasSubstr("int b(int i) {\n    if (Platforms.ON_WINDOWS_X86_64) {")));
}

TEST(Targets, OnlyConstantsThatDifferAreInTheTable) {
  const Generated generated =
      forBoth("#define PAGE 4096\n#define LINE \"\\n\"",
              "#define PAGE 65536\n#define LINE \"\\r\\n\"", "#define SAME 7");
  EXPECT_THAT(generated.java(),
              AllOf(HasSubstr("int SAME = 7;"), HasSubstr("int PAGE = (int) LIB$.at("),
                    HasSubstr("String LINE = Platforms.text(LIB$, ")));
  EXPECT_THAT(generated.table(0), AllOf(HasSubstr(" 4096L"), Not(HasSubstr("65536"))));
  EXPECT_THAT(generated.table(1), AllOf(HasSubstr(" 65536L"), HasSubstr(R"("\015\012", 2L)")));
}

TEST(Targets, ManyConstantsOfOneTargetShareAnInterface) {
  std::string macros;
  for (int i = 0; i < 20; ++i) macros += "#define FLAG" + std::to_string(i) + " 1\n";
  EXPECT_THAT(forBoth(macros, "").java(),
              AllOf(HasSubstr("implements Constants$api$linux_x86_64 {"),
                    HasSubstr("(one of FLAG0, FLAG1, "), HasSubstr("int FLAG19 = (int) LIB$.at(")));
}

TEST(Targets, TheReportSaysWhyATargetLacksSomething) {
  const Generated generated = forBoth("int epoll();", "int missing();", "int both();");
  EXPECT_THAT(entryOf(generated, "both").platforms, IsEmpty());
  EXPECT_THAT(entryOf(generated, "epoll").platforms, ElementsAre("linux-x86_64"));
  EXPECT_THAT(entryOf(generated, "epoll").absences,
              ElementsAre(Pair("windows-x86_64", "It is not declared there.")));
  EXPECT_FALSE(entryOf(generated, "missing").isBound);
  EXPECT_THAT(
      generated.java(),
      AllOf(HasSubstr("Only on linux-x86_64."),
            HasSubstr(
                R"-(throw Platforms.unsupported("demo.global.api.epoll()", "linux-x86_64");)-")));
}

TEST(Targets, ADeclarationHasOneJavaName) {
  const Generated generated =
      forBoth("struct Point {}; void first(unsigned (*f)(unsigned));", "",
              "namespace map { struct Point {}; } void second(int (*f)(int));");
  EXPECT_EQ(entryOf(generated, "map::Point").java, "demo.MapPoint");
  EXPECT_THAT(entryOf(generated, "second").java,
              AllOf(HasSubstr("F_int_2"), Not(HasSubstr("F_int)"))));
  EXPECT_THAT(generated.products.warnings, IsEmpty());
}

TEST(Targets, CallbacksShareAnInterfaceOnlyIfTheyDoOnAllTargets) {
  const Generated generated =
      forBoth("using Wide = long; void early(void (*)(unsigned long));", "using Wide = long long;",
              "void first(void (*f)(Wide)); void second(void (*g)(long));");
  EXPECT_EQ(entryOf(generated, "first").java,
            "static void demo.global.api.first(demo.F_long); static void "
            "demo.global.api.first(demo.lambda.VoidLambda_long_2)");
  EXPECT_EQ(entryOf(generated, "second").java,
            "static void demo.global.api.second(demo.G_long); static void "
            "demo.global.api.second(demo.lambda.VoidLambda_long_3)");
}

TEST(Targets, IntegersAreAsWideAsOnAnyTarget) {
  const Generated generated =
      forBoth("using Socket = int; short mode();", "using Socket = unsigned long long; int mode();",
              "Socket accept(Socket from); void fill(Socket* out);");
  EXPECT_EQ(entryOf(generated, "accept").java, "static long demo.global.api.accept(long)");
  EXPECT_EQ(entryOf(generated, "mode").java, "static int demo.global.api.mode()");
  EXPECT_THAT(entryOf(generated, "fill").java,
              AllOf(HasSubstr("(IntPointer)"), HasSubstr("(LongPointer)")));
  EXPECT_THAT(generated.products.warnings, ElementsAre(HasSubstr("the types of fill differ")));
}

TEST(Targets, WhatCannotBeOneIsNamedAfterItsTarget) {
  const Generated generated = forBoth(
      "struct Base { int kind(); }; struct Leaf : Base {}; enum Mode : char { A }; typedef void "
      "Hook(int);",
      "struct Base {}; struct Leaf : Base { static double kind(); }; enum Mode : int { A }; struct "
      "Hook {};");
  EXPECT_EQ(entryOf(generated, "Leaf::kind").java, "static double demo.Leaf.kind_windows_x86_64()");
  EXPECT_EQ(entryOf(generated, "Mode").java,
            "demo.global.api.Mode; demo.global.api.Mode_windows_x86_64");
  EXPECT_THAT(generated.java(), AllOf(HasSubstr("class Hook extends FunctionPointer"),
                                      HasSubstr("class Hook_windows_x86_64 extends Pointer")));
}

TEST(Targets, WhatIsTheSameOnAllGivesTheSameMethods) {
  const Generated generated = forBoth("", "", R"(
    struct Cursor {};
    struct ConstCursor {};
    struct Rows { Cursor first(); ConstCursor first() const; int put(int); double put(unsigned); };)");
  EXPECT_THAT(generated.java(),
              AllOf(Not(HasSubstr("Platforms")), Not(HasSubstr("_windows_x86_64")),
                    HasSubstr("double put_unsigned_int(")));
  EXPECT_THAT(generated.products.warnings, IsEmpty());
}

TEST(Targets, AClassExtendsWhatItDerivesFromOnAll) {
  const Generated generated = forBoth(
      "struct Any {}; struct Posix : Any {}; struct File : Posix {}; struct Pipe : Posix {};",
      "struct Any {}; struct Win : Any {}; struct File : Win {}; struct Pipe {};");
  EXPECT_THAT(generated.java(),
              AllOf(HasSubstr("class File extends Any"), HasSubstr("class Pipe extends Pointer"),
                    HasSubstr("Posix asPosix()"), HasSubstr("Win asWin()")));
}

TEST(Targets, ARuleMayBeForOneTarget) {
  const Generated generated = forBoth("int epoll();", "", "int both();", R"(
    [[rule]]
    match = ["epoll", "nowhere"]
    rename = "poll"
    [[target.windows-x86_64.rule]]
    match = "both"
    skip = true)");
  EXPECT_THAT(generated.products.warnings, ElementsAre(HasSubstr("nowhere")));
  EXPECT_THAT(entryOf(generated, "both").absences,
              ElementsAre(Pair("windows-x86_64", HasSubstr("sunda.toml:"))));
}

TEST(Targets, TheGlobalClassIsSplitAfterTheMerge) {
  const auto functions = [](const std::string& name) {
    std::string text;
    for (int i = 0; i < 2100; ++i) text += "void " + name + std::to_string(i) + "();\n";
    return text;
  };
  EXPECT_THAT(forBoth(functions("posix"), functions("win")).java(),
              HasSubstr("class Globals$2 extends Globals$1"));
}

}  // namespace
}  // namespace sunda::test
