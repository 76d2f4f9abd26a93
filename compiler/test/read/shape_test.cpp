#include <fmt/format.h>

#include "test/read/reading.hpp"

namespace sunda::read {
namespace {

using Shapes = Reading;

/// The pattern for each number from 1, with `{0}` as that number and `{1}` as the one before.
std::string repeated(int count, std::string_view pattern) {
  std::string text;
  for (int i = 1; i <= count; ++i) text += fmt::format(fmt::runtime(pattern), i, i - 1);
  return text;
}

TEST_F(Shapes, ADeepTypeStopsAtItsLimit) {
  read(fmt::format("template <class T> struct Box {{}}; {0} fits(); Box<{0}> deep(); int******* stars();",
                   repeated(58, "Box<") + "int******" + repeated(58, ">")));
  EXPECT_TRUE(function("fits").result.is(Kind::Record));
  EXPECT_TRUE(mentions(function("deep").result.problem, "limit of 64 levels"));
  EXPECT_TRUE(mentions(function("stars").result.problem, "limit of 6 pointers"));
}

TEST_F(Shapes, AliasesThatDoubleATypeStopAtItsLimit) {
  read("template <class A, class B> struct Two {}; using T0 = int; using F0 = int;" +
       repeated(20, "using T{0} = Two<T{1}, T{1}>; using F{0} = void (*)(F{1}, F{1});") +
       "T9 fits(); T10 large(); F20 callback();");
  EXPECT_TRUE(function("fits").result.is(Kind::Record));
  EXPECT_TRUE(mentions(function("large").result.problem, "limit of 2000 parts"));
  EXPECT_EQ(function("large").result.written, "T10");
  EXPECT_TRUE(mentions(function("callback").result.problem, "limit of 2000 parts"));
}

TEST_F(Shapes, NestedClassesStopAtTheirLimit) {
  read(repeated(60, "struct N{0} {{") + repeated(60, "}};"));
  EXPECT_EQ(api.records.size(), 17U);
  EXPECT_TRUE(mentions(skip(repeated(17, "N{0}::") + "N18").reason, "limit of 16 enclosing classes"));
}

TEST_F(Shapes, ANameMustFitAFile) {
  const std::string outer(150, 'A');
  const std::string inner(50, 'B');
  read(fmt::format("struct {0} {{ enum {1} {{}}; }};", outer, inner));
  EXPECT_EQ(namesOf(api.records), Names{outer});
  EXPECT_TRUE(mentions(skip(outer + "::" + inner).reason, "limit of 200 bytes"));
}

TEST_F(Shapes, InheritanceStopsAtItsLimit) {
  read("struct B0 {};" + repeated(50, "struct B{0} : B{1} {{}};") + "struct Hiding : private B50 {};");
  EXPECT_EQ(record("B48").bases.size(), 1U);
  EXPECT_TRUE(mentions(skip("B49").reason, "limit of 48 levels"));
  EXPECT_TRUE(record("Hiding").bases.empty());
}

TEST_F(Shapes, InstancesStopAtTheirTotal) {
  read("template <int A, int B> struct Leaf {}; template <int A> struct Fan {" +
       repeated(150, "Leaf<A, {0}>* leaf{0};") + "};" + repeated(134, "Fan<{0}> fan{0}();"));
  EXPECT_EQ(api.records.size(), 134U + 20'000U);
  EXPECT_TRUE(mentions(record("Fan<134>").fields.back().type.target().problem, "20000 template instances in all"));
}

}  // namespace
}  // namespace sunda::read
