#include <gmock/gmock.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringRef.h>

#include "binding/words.hpp"
#include "test/generate/generating.hpp"

namespace sunda::test {
namespace {

TEST(Report, HasTheMembersOfAContainerThatDoNotCompile) {
  const auto judge = [](std::span<const api::Thunk> thunks) {
    return binding::mapped(thunks, [](const api::Thunk& thunk) -> api::Verdict {
      if (!llvm::StringRef(thunk.definitions.front()).contains("sunda::clear")) return {};
      return {.status = api::Verdict::Status::DoesNotCompile, .reason = "does not compile."};
    });
  };
  std::vector<std::string> lost;
  const Generated generated = generateFrom("#include <set>\nstd::set<int> all();", "", judge);
  for (const api::ReportEntry& entry : generated.products.report) {
    if (!entry.isBound) lost.push_back(entry.name + ": " + entry.reason);
  }
  EXPECT_THAT(lost, testing::ElementsAre("std::set<int>::clear: It does not compile."));
}

std::vector<std::string> omissionsOf(const std::string& header) {
  std::vector<std::string> omissions;
  const Generated generated = generateFrom(header);
  for (const api::ReportEntry& entry : generated.products.report) {
    if (!entry.isBound) omissions.push_back(entry.kind + " " + entry.name + ": " + entry.reason);
  }
  return omissions;
}

TEST(Report, HasTheAritiesThatABoundFunctionLacks) {
  using testing::StartsWith;
  EXPECT_THAT(omissionsOf("void tune(int, __int128 = 0, int = 0);"
                          "void pad(long); void pad(int = 0, int = 0);"),
              testing::ElementsAre(
                  StartsWith("overload tune: Java cannot call it with 2 or 3 arguments. It uses"),
                  StartsWith("overload pad: Java cannot call it with 1 argument. As pad(int)")));
}

TEST(Report, HasTheConvertingOverloadsThatAreDropped) {
  using testing::StartsWith;
  EXPECT_THAT(
      omissionsOf("struct A { A(int); }; struct B { B(int); }; void tie(A); void tie(B);"
                  "void plain(A); void plain(int);"
                  "struct Base { void hide(int); }; struct Derived : Base { void hide(A); };"),
      testing::ElementsAre(
          StartsWith("overload Derived::hide: Java cannot call it as hide(int), since that sig"),
          StartsWith("overload tie: Java cannot call it as tie(int), since another overload"),
          StartsWith("overload tie: Java cannot call it as tie(int), since another overload")));
}

TEST(Report, HasTheMixesThatArePastTheLimit) {
  EXPECT_THAT(omissionsOf("struct V { V(int); V(double); V(bool); }; void four(V, V, V, V);"),
              testing::ElementsAre(testing::ContainsRegex("overload four: .* over 64 mixes")));
}

/// The text so many times, with its number for each `#`.
std::string repeated(int count, const std::string& text) {
  std::string all;
  for (int i = 0; i < count; ++i) all += llvm::join(llvm::split(text, '#'), std::to_string(i));
  return all;
}

TEST(Report, HasTheConversionsThatArePastTheirBudgets) {
  using testing::Contains;
  using testing::ContainsRegex;
  EXPECT_THAT(omissionsOf("struct Any { template <class T> Any(const T&); }; void take(Any);" +
                          repeated(33, "struct S# {};")),
              Contains(ContainsRegex("overload Any::Any: .* it takes over 32 classes")));
  EXPECT_THAT(omissionsOf("template <int N> struct P { template <int M> P(const P<M>&); };" +
                          repeated(33, "using P# = P<#>;")),
              Contains(ContainsRegex("overload P<.*>::P: .* past the budget")));
  EXPECT_THAT(omissionsOf("struct Size { operator int() const; };" +
                          repeated(300, "void f#(int, int, int);")),
              testing::ElementsAre(ContainsRegex("operator int: .* Pass the result of asInt")));
  EXPECT_THAT(omissionsOf("struct Seed {};" + repeated(33, "struct T# { T#(Seed); void f(T#); };")),
              Contains(ContainsRegex("overload T0::T0: .* Seed converts to over 32 classes")));
}

TEST(Report, HasTheInstancesThatWouldBeTooMuchCode) {
  const std::string header =
      "template <class T> T churn(T x) {" + repeated(4000, "x = x * x;") + "return x; }";
  std::vector<std::string> bound;
  const Generated generated = generateFrom(header);
  for (const api::ReportEntry& entry : generated.products.report) {
    if (entry.isBound) bound.push_back(entry.signature);
  }
  EXPECT_THAT(bound, testing::Contains("double churn<double>(double x)"));
  EXPECT_THAT(omissionsOf(header),
              testing::ElementsAre(testing::HasSubstr("other instances are past the budget")));
}

TEST(Report, SaysHowManyArgumentsAPackTakes) {
  EXPECT_THAT(omissionsOf("template <class... A> int count(A...) { return sizeof...(A); }"),
              testing::ElementsAre(testing::ContainsRegex("at most 3 .*int, int, int, int")));
}

TEST(Report, LeavesOutAFunctionWhoseArgumentJavaCannotGet) {
  const std::string header = "class Key { Key(); }; void open(const Key&); void knock(Key*);";
  EXPECT_THAT(
      omissionsOf(header),
      testing::ElementsAre(testing::ContainsRegex("function open: .* no way to get the Key")));
  EXPECT_THAT(omissionsOf(header + "Key& spare();"), testing::IsEmpty());
}

TEST(Report, NamesTheTemplateThatMakesABuildLarge) {
  std::string header = "template <int N> struct Grid {";
  for (int i = 0; i < 70; ++i) header += "void f" + std::to_string(i) + "();";
  header += "};";
  for (int i = 0; i < 72; ++i)
    header += "using G" + std::to_string(i) + " = Grid<" + std::to_string(i) + ">;";
  EXPECT_THAT(generateFrom(header).products.warnings,
              testing::ElementsAre(testing::HasSubstr("The main cause is Grid,")));
}

}  // namespace
}  // namespace sunda::test
