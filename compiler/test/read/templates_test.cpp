#include "test/read/reading.hpp"

namespace sunda::read {
namespace {

class Instances : public Reading {
 protected:
  /// The distinct problems of the results that are past a limit.
  [[nodiscard]] std::string problems() const {
    std::string all;
    for (const api::Record& each : api.records) {
      for (const api::Function& member : each.functions) all += member.result.problem;
    }
    return all;
  }
};

TEST_F(Instances, AreFoundFromSignaturesBasesAndAliases) {
  read(R"(
    namespace api {
    template <class T, int N = 2> struct Box { T get(); static constexpr auto size = N; };
    template <class T> struct Unused {};
    Box<int> make();
    struct Crate : Box<char, 3> {};
    using Floats = Box<float>;
    })");
  EXPECT_EQ(qualifiedNamesOf(api.records),
            (Names{"api::Box<int>", "api::Box<float>", "api::Box<char, 3>", "api::Crate"}));
  EXPECT_EQ(record("api::Box<int>").templateName, "api::Box");
  EXPECT_EQ(record("api::Box<int>").name, "Box");
  EXPECT_EQ(record("api::Box<int>").significantArguments, 1U);
  EXPECT_EQ(namesOf(record("api::Box<float>").aliases), Names{"Floats"});
  EXPECT_TRUE(function("api::Box<float>::get").result.is(api::Primitive::Float));
  EXPECT_EQ(variable("api::Box<char, 3>::size").value, api::Constant(3));
  EXPECT_EQ(qualifiedNamesOf(api.skips), Names{"api::Unused"});
}

TEST_F(Instances, HaveTheMembersThatApplyToTheirArguments) {
  read(R"(
    #include <type_traits>
    template <class T> struct Box {
      T value;
      void small() requires(sizeof(T) == 1);
      void large() requires(sizeof(T) > 1);
      template <class U = T, std::enable_if_t<std::is_integral_v<U>, int> = 0> U whole();
      template <class U = T, std::enable_if_t<!std::is_integral_v<U>, int> = 0> U real();
      auto doubled() const { return value * 2.0; }
      auto broken() const { return value.size(); }
      void brokenLater() { value.clear(); }
    };
    using Ints = Box<int>;)");
  EXPECT_EQ(namesOf(record("Box<int>").functions), (Names{"large", "whole", "doubled", "brokenLater", "Box"}));
  EXPECT_TRUE(function("Box<int>::doubled").result.is(api::Primitive::Double));
  EXPECT_TRUE(mentions(skip("Box<int>::small").reason, "requires"));
  EXPECT_TRUE(mentions(skip("Box<int>::real").reason, "disabled"));
  EXPECT_TRUE(mentions(skip("Box<int>::broken").reason, "is not a structure"));
}

TEST_F(Instances, ABrokenOneIsIncompleteAndHarmsNoOther) {
  read(R"(
    template <class T> struct Picky { static_assert(sizeof(T) == 1, "too big"); };
    template <class T> struct First { Picky<T> picky; };
    template <class T> struct Second { Picky<T> picky; };
    template <class T> struct Endless { Endless<Endless<T>> inner; };
    void f(First<int>*, Second<int>*, Endless<int>*, First<char>*);)");
  for (const char* name : {"First<int>", "Second<int>", "Endless<int>"}) {
    EXPECT_FALSE(record(name).isComplete) << name;
    EXPECT_TRUE(mentions(skip(name).reason, "does not compile"));
  }
  EXPECT_TRUE(mentions(skip("First<int>").reason, "too big"));
  EXPECT_EQ(namesOf(record("First<char>").fields), Names{"picky"});
}

TEST_F(Instances, AChainStopsAtItsLimit) {
  read("template <int N> struct Vec { Vec<N + 1> grow(); }; Vec<0> start();");
  EXPECT_EQ(api.records.size(), 7U);
  EXPECT_TRUE(function("Vec<6>::grow").result.is(Kind::Unsupported));
  EXPECT_TRUE(mentions(problems(), "`Vec<7>` is past the limit of 6 "));
}

TEST_F(Instances, NestingStopsAtItsLimit) {
  read("template <class T> struct Box { Box<Box<Box<T>>> wrap(); }; Box<int> start();");
  EXPECT_TRUE(mentions(problems(), "limit of 8 levels"));
}

TEST_F(Instances, ABranchingFamilyStopsWithoutStarvingOthers) {
  read(R"(
    template <int N> struct Tree { Tree<N * 9> a(); Tree<N * 9 + 1> b(); Tree<N * 9 + 2> c(); Tree<N * 9 + 3> d(); };
    template <class T> struct Cursor {};
    template <class T> struct List { Cursor<T> begin(); };
    Tree<1> tree();
    List<int> list();)");
  EXPECT_EQ(api.records.size(), 203U);
  EXPECT_TRUE(mentions(problems(), "limit of 200 "));
  EXPECT_TRUE(function("List<int>::begin").result.is(Kind::Record));
}

TEST_F(Instances, AreMadeOnRequest) {
  request.instantiations = {{.name = "api::twice", .arguments = "int64_t", .place = "a:1"},
                            {.name = "api::Tensor::item", .arguments = "float", .place = "a:2"},
                            {.name = "api::Box", .arguments = "api::Tensor, 1 + 2", .place = "a:3"},
                            {.name = "api::Box::as", .arguments = "char", .place = "a:4"},
                            {.name = "api::Tensor::Tensor", .arguments = "short", .place = "a:5"}};
  read(R"(
    #include <cstdint>
    namespace api {
    template <class T> T twice(T);
    template <class T> T twice(T, T);
    template <int N> int twice(char);
    struct Tensor { template <class T> Tensor(T); template <class T> T item() const; };
    template <class T, int N> struct Box { template <class U> U as(); };
    })");
  ASSERT_EQ(api.functions.size(), 2U);
  EXPECT_EQ(api.functions[1].cpp, "::api::twice<long>");
  EXPECT_TRUE(api.functions[1].result.is(api::Primitive::Int64));
  EXPECT_TRUE(api.functions[1].templateArguments.at(0).is(api::Primitive::Int64));
  EXPECT_EQ(function("api::Tensor::item").cpp, "item<float>");
  EXPECT_TRUE(parameterTypes("api::Tensor::Tensor").at(0).is(api::Primitive::Int16));
  EXPECT_EQ(function("api::Box<api::Tensor, 3>::as").cpp, "as<char>");
  EXPECT_EQ(qualifiedNamesOf(api.skips), Names{"api::twice"});
}

TEST_F(Instances, ARequestReachesOutsideTheRoots) {
  write("base/base.hpp", R"(namespace base {
    template <class T> T zero();
    template <class T> struct Box { template <class U> U as(); };
    using Ints = Box<int>; })");
  request.headers = {write("api/api.hpp", "#include \"../base/base.hpp\"")};
  request.instantiations = {{.name = "base::zero", .arguments = "int", .place = "a:1"},
                            {.name = "base::Ints::as", .arguments = "bool", .place = "a:2"}};
  readRequest();
  EXPECT_EQ(function("base::zero").cpp, "::base::zero<int>");
  EXPECT_EQ(function("base::Box<int>::as").cpp, "as<bool>");
}

TEST_F(Instances, ABadRequestIsRefusedWithItsPlace) {
  const std::string header = "template <class T> T twice(T); template <class T> struct Box {};";
  const auto refusalOf = [&](const char* name, const char* arguments) {
    request.instantiations = {{.name = name, .arguments = arguments, .place = "sunda.toml:7"}};
    return refusal(header);
  };
  EXPECT_TRUE(mentions(refusalOf("thrice", "int"), "sunda.toml:7: the headers declare no public"));
  EXPECT_TRUE(mentions(refusalOf("twice", "Widget"), "sunda.toml:7: `Widget` is not a list"));
  EXPECT_TRUE(mentions(refusalOf("twice", "int}; ("), "sunda.toml:7: `int}; (` is not a list"));
  EXPECT_TRUE(mentions(refusalOf("twice", "3"), "sunda.toml:7: twice does not accept <3>"));
  EXPECT_TRUE(mentions(refusalOf("Box", "int, int"), "too many template arguments"));
}

TEST_F(Instances, AClassFromOutsideTheRootsBringsFewOthers) {
  write("base/base.hpp", R"(namespace base {
    template <int N> struct Tree { Tree<N * 9> a(); Tree<N * 9 + 1> b(); Tree<N * 9 + 2> c(); int size(); }; })");
  request.headers = {write("api/api.hpp", "#include \"../base/base.hpp\"\nbase::Tree<1> tree();")};
  readRequest();
  EXPECT_EQ(api.records.size(), 33U);
  EXPECT_TRUE(mentions(problems(), "past the budget of 32 classes"));

  request.hasNameTable = true;
  readRequest();
  EXPECT_EQ(api.records.size(), 201U);
}

TEST_F(Instances, ALargeClassFromOutsideTheRootsKeepsOnlyItsLightMembers) {
  std::string base = R"(
    template <int N> int deep() { if constexpr (N > 0) return deep<N - 1>(); else return 0; }
    template <class T> struct Turned {};
    template <class T> struct Grid {
      int light() { return deep<sizeof(T)>(); }
      int heavy() { return deep<100 * sizeof(T)>(); }
      Turned<T> turn();)";
  for (int i = 0; i < 200; ++i) base += "void f" + std::to_string(i) + "();";
  write("base/base.hpp", base + "};");
  request.headers = {write("api/api.hpp", "#include \"../base/base.hpp\"\nGrid<int> grid();")};
  readRequest();
  EXPECT_EQ(qualifiedNamesOf(api.records), Names{"Grid<int>"});
  EXPECT_EQ(qualifiedNamesOf(api.skips), Names{"Grid<int>::heavy"});
  EXPECT_TRUE(mentions(skip("Grid<int>::heavy").reason, "budget of 250 template functions"));
}

TEST_F(Instances, AreProposedUnlessTheRulesListThem) {
  const std::string header = "template <class T> T half(T n) { return n >> 1; }";
  read(header);
  EXPECT_EQ(signaturesOf(api.functions).size(), 4U);
  EXPECT_EQ(api.functions.back().cpp, "::half<long>");
  EXPECT_TRUE(api.functions.back().result.is(api::Primitive::Int64));

  request.hasNameTable = true;
  read(header);
  EXPECT_TRUE(api.functions.empty());
  EXPECT_EQ(skip("half").signature, "template <class T> T half(T n)");
}

TEST_F(Instances, EveryMemberGetsItsClassesNumberBeforeTheBudgetEnds) {
  std::string header = "template <class T> struct Vec {";
  for (int i = 0; i < 120; ++i) header += "template <class S> void f" + std::to_string(i) + "(S) {}";
  read(header + "template <class S> S last(S n) { return n; } }; using Floats = Vec<float>;");
  EXPECT_TRUE(function("Vec<float>::last").result.is(api::Primitive::Float));
}

TEST_F(Instances, MixedComparisonsLeaveTheBudgetToOthers) {
  std::string header = "#include <vector>\n";
  for (int i = 0; i < 120; ++i) {
    const std::string name = "Cell" + std::to_string(i);
    header += "struct " + name + " {}; template <class T> bool operator<(" + name + ", T) { return true; }";
  }
  read(header + "template <class T> std::vector<T> listOf(T* first) { return {*first}; }");
  EXPECT_TRUE(std::ranges::count(namesOf(api.functions), "listOf") > 0);
}

TEST_F(Instances, AProposedBodyMayEmplaceNothing) {
  read(R"(
    #include <memory>
    #include <vector>
    struct Shelf {
      std::vector<std::unique_ptr<int>> slots;
      template <class T> void grow(T* count) { slots.emplace_back(); ++*count; }
    };)");
  EXPECT_EQ(function("Shelf::grow").parameters.at(0).fate, api::Fate::Unknown);
}

TEST_F(Instances, ACallableNeedsNoIncludeOfTheHeaders) {
  read("template <class F> bool check(F isEnough) { return isEnough(2.5); }");
  EXPECT_EQ(function("check").cpp, "::check<::std::function<bool(double)>>");
  EXPECT_TRUE(compiles("auto* instance = &" + function("check").cpp + ";"));
}

TEST_F(Instances, ProposalsStopAtTheirBudget) {
  std::string header;
  for (int i = 0; i < 101; ++i) header += "template <class T> void f" + std::to_string(i) + "(T) {}\n";
  read(header);
  EXPECT_EQ(api.functions.size(), 600U);
  EXPECT_TRUE(mentions(skip("f100").reason, "past the budget"));
}

TEST_F(Instances, TheRuleThatAReasonGivesWorks) {
  const std::string header = R"(
    template <class T> struct Box { template <class U, int N> U get() { return U(N); } };
    Box<int*> box();)";
  read(header);
  EXPECT_TRUE(mentions(skip("Box<int*>::get").reason, R"(match = 'Box<int\*>::get' and instantiate = ["int, 1"])"));
  request.instantiations = {{.name = R"(Box<int\*>::get)", .arguments = "int, 1", .place = "a:1"}};
  read(header);
  EXPECT_EQ(function("Box<int*>::get").cpp, "get<int, 1>");
}

}  // namespace
}  // namespace sunda::read
