#include "reading.hpp"

namespace sunda::read {
namespace {

using Macros = Reading;
using TypedefNames = Reading;

TEST_F(Macros, TakeTheTypesOfWhatTheyCallOrElseIntegers) {
  read(R"(
    int open_(const char* path, double wait, int version);
    #define open_now(path) open_((path), 0, 3)
    #define MOST(a, b) ((a) > (b) ? (a) : (b)))");
  EXPECT_EQ(
      signaturesOf(api.functions),
      (Names{"int open_(const char *path, double wait, int version)", "int open_now(const char * path)",
             "int MOST(int a, int b)", "long long MOST(long long a, long long b)", "double MOST(double a, double b)"}));
}

TEST_F(Macros, ThoseWhoseTypesAreUnknownHaveAReasonAndThoseThatAreNoApiHaveNone) {
  read(R"(
    int set(int option, ...);
    #define SET_SIZE(size) set(1, size)
    #define BUMP(x) (++(x))
    #define ALIGNED(n) __attribute__((aligned(n)))
    #define TWICE(x) do { x; x; } while (0)
    #define JOIN(a, b) a##b
    #define OPEN(x) (x
    #define __RESERVED(x) ((x) + 1))");
  EXPECT_EQ(namesOf(api.functions), Names{"set"});
  EXPECT_EQ(qualifiedNamesOf(api.skips), (Names{"SET_SIZE", "BUMP"}));
  EXPECT_TRUE(mentions(skip("SET_SIZE").reason, "`size`"));
}

TEST_F(Macros, OnlyTheWantedAreRead) {
  request.isWantedMacro = [](std::string_view name) { return name == "ONE"; };
  read("#define ONE() 1\n#define TWO() 2");
  EXPECT_EQ(namesOf(api.functions), Names{"ONE"});
  EXPECT_TRUE(mentions(skip("TWO").reason, "name table"));
}

TEST_F(TypedefNames, AreFoundUnlessTagsAreKept) {
  const std::string text = "typedef struct pen_s Pen; typedef struct pen_s Quill; struct Ink {}; typedef Ink Dye;";
  read(text);
  EXPECT_EQ(record("pen_s").typedefName, "Pen");
  EXPECT_EQ(record("Ink").typedefName, "");
  request.hasNameTable = true;
  read(text);
  EXPECT_EQ(record("pen_s").typedefName, "");
}

}  // namespace
}  // namespace sunda::read
