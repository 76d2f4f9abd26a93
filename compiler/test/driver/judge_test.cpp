#include <fmt/format.h>

#include <set>

#include "driver/judge/shards.hpp"
#include "test/driver/workbench.hpp"

namespace sunda::driver {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Judge : public Workbench {
 protected:
  /// Clang reports the error to the first user only, yet one more compile must settle them all.
  void expectAllUsersBlamedAtOnce(const std::string& header, const std::string& use, const std::string& harmless,
                                  const std::string& error) {
    writeHeader(header);
    std::vector<api::Thunk> thunks;
    for (int i = 0; i < 20; ++i) {
      thunks.push_back(thunk(fmt::format("bad{}", i), (use + "; return 0;").c_str()));
      thunks.push_back(thunk(fmt::format("good{}", i), (harmless + "; return 0;").c_str()));
    }
    const std::vector<api::Verdict> verdicts = judge(thunks);
    for (std::size_t i = 0; i < verdicts.size(); i += 2) {
      ASSERT_THAT(verdicts[i], DoesNotCompile(error)) << i;
      ASSERT_THAT(verdicts[i + 1], IsBuilt()) << i;
    }
    EXPECT_EQ(compileCount(), 2);
  }
};

TEST_F(Judge, DropsOnlyWhatDoesNotCompile) {
  writeHeader("inline int seven() { return 7; } void gone() = delete;");
  EXPECT_THAT(judge({thunk("a", "gone(); return 0;"), thunk("b", "return seven();"), thunk("c", "return 1 +;")}),
              ElementsAre(DoesNotCompile("call to deleted function 'gone'"), IsBuilt(), DoesNotCompile("expected")));
  EXPECT_EQ(call("b"), 7);
}

TEST_F(Judge, HearsHowFarARunHasCome) {
  std::vector<api::Thunk> thunks;
  for (int i = 0; i < 50; ++i) thunks.push_back(thunk(fmt::format("t{}", i), "return 1;"));
  judge(thunks);
  EXPECT_THAT(progressOfRuns(), ElementsAre(testing::AllOf(testing::Gt(50U), testing::Le(100U))));
}

TEST_F(Judge, MovesOnToTheNextDefinition) {
  const auto verdicts = judge({thunk("a", {"return first;", "return second;", "return 3;"}),
                               thunk("b", std::vector<std::string>{"return first;", "return second;"})});
  EXPECT_THAT(verdicts, ElementsAre(IsBuilt(), DoesNotCompile("'first'")));
  EXPECT_EQ(verdicts[0].definition, 2);
  EXPECT_EQ(call("a"), 3);
}

TEST_F(Judge, BlamesEveryCallerOfABrokenFunction) {
  expectAllUsersBlamedAtOnce(R"(
    template <class T> void inner(T t) { t.missing(); }
    template <class T> void outer(T t) { [&] { inner(t); }(); }
    template <class T> void other(T t) { if constexpr (sizeof(T) > 1) inner(t); })",
                             "outer(1); other(2)",
                             "other('c'); (void)sizeof(decltype(outer(1))*); (void)noexcept(inner(1))",
                             "is not a structure or union (api.hpp:2)");
}

TEST_F(Judge, BlamesEveryTemplateThatCallsABrokenMember) {
  expectAllUsersBlamedAtOnce(R"(
    template <class T> struct Box {
      void broken() { T::missing(); }
      constexpr int constant() { return T::missing; }
    };
    template <class T, int N> void wrapper() { if constexpr (N % 2) Box<T>().broken(); else Box<T>().constant(); })",
                             "wrapper<int, __COUNTER__>()", "Box<int>()", "cannot be used prior to '::'");
}

TEST_F(Judge, BlamesEveryCopyOfAClassWhoseCopyLies) {
  expectAllUsersBlamedAtOnce(R"(
    #include <memory>
    #include <vector>
    struct Bag { std::vector<std::unique_ptr<int>> items; };)",
                             "Bag a; new Bag(a)", "Bag a; new Bag(std::move(a))", "construct");
}

TEST_F(Judge, BlamesEveryUserOfABrokenDestructor) {
  expectAllUsersBlamedAtOnce(R"(
    template <class T> struct Holder { ~Holder() { T::missing(); } };
    struct Base { Holder<int> holder; };
    struct Owner : Base { int size; };)",
                             "delete (Owner*)8", "(void)((Owner*)8)->size", "cannot be used prior to '::'");
}

TEST_F(Judge, BlamesEveryConstructorOfAClassWithABrokenVirtual) {
  expectAllUsersBlamedAtOnce("template <class T> struct Shape { virtual void draw() { T::missing(); } int size; };",
                             "new Shape<int>()", "(void)((Shape<int>*)8)->size", "cannot be used prior to '::'");
}

TEST_F(Judge, BlamesEveryUserOfABrokenClass) {
  expectAllUsersBlamedAtOnce(R"(
    template <class T> struct Wide { static_assert(sizeof(T) > 1, "too narrow"); void use() {} };)",
                             "((Wide<char>*)8)->use()", "Wide<char>* unused = nullptr; Wide<int>().use()",
                             "too narrow");
}

TEST_F(Judge, BlamesEveryUserOfABrokenDefaultArgument) {
  expectAllUsersBlamedAtOnce(R"(
    template <class T> int make() { return T::missing; }
    template <class T> void take(int = make<T>()) {})",
                             "take<int>()", "take<int>(1)", "cannot be used prior to '::'");
}

TEST_F(Judge, BlamesEveryUserOfABrokenVariable) {
  expectAllUsersBlamedAtOnce(
      "template <class T> struct Box { static inline int value = T::missing; static void f() {} };",
      "++Box<int>::value", "Box<int>::f()", "cannot be used prior to '::'");
}

TEST_F(Judge, BlamesEveryCallerOfAFunctionWhoseResultCannotBeDeduced) {
  expectAllUsersBlamedAtOnce(
      "template <class T> struct Box { auto get() { return T::missing; } int size() { return 1; } };",
      "Box<int>().get()", "Box<int>().size()", "cannot be used prior to '::'");
}

TEST_F(Judge, FailsTheUsersOfABrokenSnippet) {
  const api::Snippet good{"good", "template <class T> int sizeOf(T t) { return t.size; } struct Sized { int size; };"};
  const api::Snippet bad{"bad", "struct Bad { Unknown field; };"};
  const api::Snippet included{"included",
                              fmt::format("#include \"{}\"", folder.write("bad.hpp", "\nint x = y;").string())};
  EXPECT_THAT(judge({thunk("a", {"return 1;"}, {good, bad}), thunk("b", {"return sizeOf(Sized{4});"}, {good}),
                     thunk("c", {"return sizeOf(1);"}, {good}), thunk("d", {"return 1;"}, {included}),
                     thunk("e", {"return 1;"}, {bad})}),
              ElementsAre(DoesNotCompile("'Unknown'"), IsBuilt(), DoesNotCompile("not a structure"),
                          DoesNotCompile("(bad.hpp:2)"), DoesNotCompile("'Unknown'")));
  EXPECT_EQ(call("b"), 4);
}

TEST_F(Judge, SparesTheOtherUsersOfASnippetWhoseTemplateOneMisuses) {
  // Clang instantiates a virtual method at the end of the file, with no trace of the thunk that asked for it.
  const api::Snippet shared{"shared", R"(
    template <class T> struct Late { virtual int get() { return T::value; } };
    template <class T> int late() { return (new Late<T>)->get(); }
    struct Four { static const int value = 4; };)"};
  EXPECT_THAT(judge({thunk("a", {"return late<int>();"}, {shared}), thunk("b", {"return late<Four>();"}, {shared})}),
              ElementsAre(DoesNotCompile("cannot be used prior to '::'"), IsBuilt()));
  EXPECT_EQ(call("b"), 4);
}

TEST_F(Judge, SurvivesFatalErrorsAndCrashes) {
  writeHeader("template <int N> struct Endless : Endless<N + 1> {};");
  EXPECT_THAT(judge({thunk("a", "return sizeof(Endless<0>);"), thunk("b", "return 2;"),
                     thunk("c", "\n#pragma clang __debug crash\n return 0;"), thunk("d", "return 4;"),
                     thunk("e", R"(__asm__("no_such_instruction"); return 0;)")}),
              ElementsAre(DoesNotCompile("maximum depth"), IsBuilt(), DoesNotCompile("Clang stopped"), IsBuilt(),
                          DoesNotCompile("no_such_instruction")));
  EXPECT_EQ(call("b") + call("d"), 6);
}

TEST_F(Judge, RefusesHeadersThatDoNotCompile) {
  writeHeader("int broken = ;");
  EXPECT_THAT(test::inputErrorOf([&] { judge({thunk("a", "return 1;")}); }), HasSubstr("(api.hpp:1)"));
}

TEST_F(Judge, FindsLeaves) {
  writeHeader(R"(
    inline int counter;
    inline thread_local int mine;
    inline int next() { return ++counter; }
    extern "C" int rand();)");
  const auto verdicts =
      judge({thunk("inlined", "return next() + __builtin_popcount(counter);"), thunk("calls", "return rand();"),
             thunk("throws", "if (counter) throw 1; return 0;"),
             thunk("loops", "while (__atomic_load_n(&counter, __ATOMIC_ACQUIRE)) {} return 0;"),
             thunk("threadLocal", "return mine;"), thunk("device", "return *(volatile int*)&counter;")});
  ASSERT_THAT(verdicts, testing::Each(IsBuilt()));
  std::vector<bool> leaves;
  for (const api::Verdict& verdict : verdicts) leaves.push_back(verdict.isLeaf);
  EXPECT_THAT(leaves, ElementsAre(true, false, false, false, false, false));
}

TEST_F(Judge, CompilesAgainOnlyAfterAChange) {
  const auto build = [&](const std::string& header, const char* body) {
    finishBuild();
    writeHeader(header);
    judge({thunk("a", body), thunk("b", "return missing;")});
    return std::pair(call("a"), compileCount());
  };
  EXPECT_THAT(build("#define N 1", "return N;"), testing::Pair(1, 2));
  EXPECT_THAT(build("#define N 1", "return N;"), testing::Pair(1, 0));
  EXPECT_THAT(build("#define N 2", "return N;"), testing::Pair(2, 2));
  EXPECT_THAT(build("#define N 2", "return N + 1;"), testing::Pair(3, 2));
}

TEST(Shards, KeepGroupsTogetherAndInPlace) {
  std::vector<api::Thunk> thunks;
  for (int i = 0; i < 3000; ++i) thunks.push_back({.symbol = fmt::format("t{}", i), .group = std::to_string(i / 10)});
  const std::vector<Shard> before = assignShards(thunks);
  ASSERT_EQ(before.size(), 4);
  for (const Shard& shard : before) EXPECT_EQ(shard.size() % 10, 0);

  thunks.push_back({.symbol = "added", .group = "7"});
  const std::set<Shard> unchanged(before.begin(), before.end());
  EXPECT_EQ(std::ranges::count_if(assignShards(thunks), [&](const Shard& shard) { return unchanged.contains(shard); }),
            3);
  EXPECT_EQ(assignShards(std::span(thunks).first(200)).size(), 1);
}

TEST(Shards, SplitAHugeGroup) {
  std::vector<api::Thunk> thunks;
  for (int i = 0; i < 8000; ++i) thunks.push_back({.symbol = fmt::format("t{}", i), .group = "global"});
  EXPECT_LT(assignShards(thunks).front().size(), 1200);
}

}  // namespace
}  // namespace sunda::driver
