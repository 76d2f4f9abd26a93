#include <dlfcn.h>

#include "driver/bundle/dependencies.hpp"
#include "driver/platform/linux/elf.hpp"
#include "test/driver/workbench.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

class Link : public Workbench {
 protected:
  void TearDown() override { unsetenv("CXXFLAGS"); }

  /// Compiles each thunk in an object of its own, as if it fell in another shard.
  void judgeApart(const std::vector<api::Thunk>& thunks) {
    for (const api::Thunk& one : thunks) ASSERT_THAT(judge({one}), ElementsAre(IsBuilt()));
  }
};

TEST_F(Link, DropsThunksThatReachAMissingSymbol) {
  writeHeader(R"(
    namespace api { int missing(int); extern int absent; }
    [[gnu::noinline]] inline int indirect() { return api::missing(1) + 1; }
    inline int (*pointers[])(int) = {api::missing};
    struct Shape { virtual int sides() { return api::missing(2); } };
    [[gnu::weak]] int optional();
    extern "C" double cbrt(double);)");
  EXPECT_THAT(
      judge({thunk("direct", "return api::absent;"), thunk("inlineCode", "return indirect();"),
             thunk("data", "return pointers[0](1);"), thunk("vtable", "return (long)new Shape;"),
             thunk("weak", "return optional ? optional() : -1;"),
             thunk("standard", "volatile double x = 27.5; try { throw (long)cbrt(x); } catch (long n) { return n; }")}),
      ElementsAre(DoesNotLink("'api::absent'"), DoesNotLink("'api::missing(int)'"), DoesNotLink("api::missing"),
                  DoesNotLink("api::missing"), IsBuilt(), IsBuilt()));
  EXPECT_EQ(call("weak"), -1);
  EXPECT_EQ(call("standard"), 3);
}

TEST_F(Link, FindsSymbolsInEveryKindOfInput) {
  writeHeader(R"(int shared(), hidden(), archived(), incomplete(), scripted(), compiled(), unfinished(), missing();
                 extern "C" int plain();)");
  makeLibrary("libshared.so", R"(int shared() { return 1; } [[gnu::visibility("hidden")]] int hidden() { return 0; })");
  makeLibrary("libstatic.a", "int missing(); int archived() { return 2; } int incomplete() { return missing(); }");
  makeLibrary("libreal.so", "int scripted() { return 4; }");
  folder.write("libscript.so", "INPUT(-lreal)");
  config.libraries = {"shared", "static", "script"};
  config.sources = {
      folder.write("a.cpp", "int missing(); int compiled() { return 8; } int unfinished() { return missing(); }"),
      folder.write("b.c", "int plain(void) { int class = 16; return class; }")};
  EXPECT_THAT(
      judge({thunk("a", "return shared() + archived() + scripted() + compiled() + plain();"),
             thunk("b", "return hidden();"), thunk("c", "return incomplete();"), thunk("d", "return unfinished();")}),
      ElementsAre(IsBuilt(), DoesNotLink("hidden()"), DoesNotLink("missing()"), DoesNotLink("missing()")));
  EXPECT_EQ(call("a"), 31);
}

TEST_F(Link, AddsTheDependencyThatHasASymbol) {
  writeHeader("int deep();");
  makeLibrary("private/libdeep.so", "int deep() { return 5; }");
  makeLibrary("libtop.so", "int deep(); int top() { return deep(); }",
              {"-L", folder / "private", "-ldeep", "-Wl,-rpath,$ORIGIN/private"});
  config.libraries = {"top"};
  EXPECT_THAT(judge({thunk("a", "return deep();")}), Each(IsBuilt()));
  EXPECT_THAT(elf::readSharedLibrary(link())->needed, testing::Contains("libdeep.so"));
  EXPECT_EQ(call("a"), 5);
}

TEST_F(Link, LoadsADependencyThatItsUserCannotFind) {
  writeHeader("int upper();");
  makeLibrary("liblower.so", "int lower() { return 6; }");
  makeLibrary("libupper.so", "int lower(); int upper() { return lower(); }", {"-llower"});
  config.libraries = {"upper"};
  judge({thunk("a", "return upper();")});
  EXPECT_EQ(call("a"), 6);
}

TEST_F(Link, PassesOverADependencyForAnotherMachine) {
  writeHeader("int deep();");
  makeLibrary("own/libdeep.so", "int deep() { return 5; }");
  makeLibrary("foreign/libdeep.so", "int other() { return 0; }", {"--target=riscv64-linux-gnu", "-nostdlib"});
  makeLibrary("libtop.so", "int deep(); int top() { return deep(); }",
              {"-L", folder / "own", "-ldeep", "-Wl,-rpath,$ORIGIN/foreign:$ORIGIN/own"});
  config.libraries = {"top"};
  EXPECT_THAT(judge({thunk("a", "return deep();")}), Each(IsBuilt()));
  EXPECT_EQ(call("a"), 5);
  EXPECT_THAT(findDependencies(context(), folder / "libtop.so", {folder / "foreign", folder / "own"}),
              testing::Contains(testing::Field(&Dependency::file, fs::canonical(folder / "own/libdeep.so"))));
}

TEST_F(Link, ExportsOnlyWhatJavaLooksUpAndLaterBindingsShare) {
  writeHeader(R"(
    int notInline = 1;
    template <class T> struct Box { virtual ~Box() {} static inline T value; };
    extern "C" [[gnu::visibility("default")]] void Java_org_other_entry() {})");
  judge({thunk("a", "return (long)new Box<int> + Box<int>::value + notInline;")});
  const std::optional<SharedLibrary> library = elf::readSharedLibrary(link());
  std::vector<std::string> names;
  for (const SharedLibrary::Export& symbol : library->exports) names.push_back(symbol.name);
  EXPECT_THAT(names, testing::UnorderedElementsAre("sunda_table", "notInline", "_ZN3BoxIiE5valueE", "_ZTI3BoxIiE"));
  EXPECT_THAT(library->runPath.at(0), testing::Eq(folder.path()));
}

TEST_F(Link, SharesInlineStaticsWithALibraryThatWasLoadedFirst) {
  writeHeader(R"(
    inline int start() { static int calls; return 10 * ++calls; }
    inline int& counter() { static int value = start(); return value; }
    inline thread_local int mine;
    void bump();)");
  makeLibrary("libcounter.so", "#include \"api.hpp\"\nvoid bump() { ++counter(); ++mine; }");
  ASSERT_NE(dlopen((folder / "libcounter.so").c_str(), RTLD_NOW | RTLD_LOCAL), nullptr);
  config.libraries = {"counter"};
  judge({thunk("a", "bump(); bump(); return 100 * mine + counter();")});
  EXPECT_EQ(call("a"), 212);
}

TEST_F(Link, BehavesAsIfOneFileIncludedTheHeaders) {
  writeHeader(R"(
    inline long order;
    inline int note(int digit) { order = 10 * order + digit; return digit; }
    struct Noted { Noted(int digit, long* = nullptr) { note(digit); } };
    [[gnu::constructor(200)]] static void early() { note(1); }
    inline int second = note(2);
    static int third = note(3);
    namespace { Noted fourth(4, &order); }
    int notInline = note(5);
    int alsoNotInline() { return notInline; }
    static int count;
    static inline int next() { static int local; return ++local + ++count; })");
  judgeApart({thunk("a", "return next() + third;"), thunk("b", "return next() + third + alsoNotInline();"),
              thunk("c", "return order;")});
  EXPECT_EQ(call("a"), 2 + 3);
  EXPECT_EQ(call("b"), 4 + 3 + 5);
  EXPECT_EQ(call("c"), 12345);
}

TEST_F(Link, LeavesInitialisingToTheSourceThatDefinesTheVariable) {
  writeHeader("inline int runs; int defined = ++runs;");
  config.sources = {folder.write("api.cpp", "#include \"api.hpp\"")};
  judge({thunk("a", "return 10 * defined + runs;")});
  EXPECT_EQ(call("a"), 11);
}

TEST_F(Link, LeavesOutAnInitialiserThatCannotLinkOnlyIfARuleSaysSo) {
  writeHeader(R"(
    int missing();
    inline int start = 3;
    static int broken = missing();
    inline int alsoBroken = missing();
    namespace api { [[gnu::constructor]] static void enrol() { missing(); } }
    template <class T> inline int unused = missing();
    static int fine = ++start;)");
  EXPECT_THAT(
      judge({thunk("a", "return fine;"), thunk("b", "return broken;"), thunk("c", "return alsoBroken + unused<int>;")}),
      ElementsAre(IsBuilt(), DoesNotLink("missing()"), DoesNotLink("missing()")));
  for (const std::string name : {"broken", "alsoBroken", "api::enrol"}) {
    config.rules = {{.match = {"broken", "alsoBroken", "api::enrol"}, .skip = true}, {.match = {name}, .skip = false}};
    EXPECT_THAT(test::inputErrorOf([&] { link(); }),
                HasSubstr("the initialiser of " + name + " needs the symbol 'missing()'"));
  }
  config.rules.pop_back();
  EXPECT_EQ(call("a"), 4);
}

TEST_F(Link, StandsInForMissingTypeInformation) {
  writeHeader(R"(
    #include <typeinfo>
    namespace api { struct Base { virtual ~Base(); }; }
    struct Mine : api::Base {};)");
  makeLibrary("libbare.so", "#include \"api.hpp\"\napi::Base::~Base() = default;", {"-fno-rtti"});
  config.libraries = {"bare"};
  EXPECT_THAT(
      judge({thunk("name", R"(return __builtin_strcmp(typeid(api::Base).name(), "N3api4BaseE");)"),
             thunk("cast", "api::Base* volatile base = new Mine; return dynamic_cast<Mine*>(base) != nullptr;")}),
      Each(IsBuilt()));
  EXPECT_EQ(call("name"), 0);
  EXPECT_EQ(call("cast"), 1);
}

TEST_F(Link, CountsTheSanitizerRuntimeAsALibrary) {
  setenv("CXXFLAGS", "-fsanitize=address", 1);
  writeHeader("int missing(); inline int table[4]; inline int (*pointer)() = missing; static int first = ++table[0];");
  EXPECT_THAT(judge({thunk("a", "return *new int(table[first]);"), thunk("b", "return pointer();")}),
              ElementsAre(IsBuilt(), DoesNotLink("missing()")));
  EXPECT_THAT(elf::readSharedLibrary(link())->needed, testing::Contains(HasSubstr("asan")));
}

TEST_F(Link, WorksWithNoCompilerOnTheHost) {
  const std::string path = environmentVariable("PATH");
  setenv("PATH", folder.path().c_str(), 1);
  writeHeader("#include <string>\n#if __has_include(<llvm/ADT/StringRef.h>)\n#error The toolchain leaks\n#endif");
  const auto verdicts = judge({thunk("a", "return std::to_string(12345).size();")});
  setenv("PATH", path.c_str(), 1);
  EXPECT_THAT(verdicts, Each(IsBuilt()));
  EXPECT_EQ(call("a"), 5);
}

TEST_F(Link, NamesAMissingLibraryPackageOrSource) {
  const auto errorWith = [&](const config::Config& settings) {
    config = settings;
    return test::inputErrorOf([&] { judge({}); });
  };
  EXPECT_THAT(errorWith({.libraries = {"nowhere"}, .places = {{"nowhere", "sunda.toml:4"}}}),
              testing::AllOf(HasSubstr("sunda.toml:4: cannot find the library 'nowhere'"), HasSubstr("-L")));
  EXPECT_THAT(errorWith({.pkgConfig = {"nowhere"}}),
              testing::AllOf(HasSubstr("'nowhere'"), HasSubstr("PKG_CONFIG_PATH")));
  EXPECT_THAT(errorWith({.sources = {folder / "gone.cpp"}}), HasSubstr("gone.cpp: there is no such source file"));
  EXPECT_THAT(errorWith({.sources = {folder.write("bad.cpp", "\nint x = ;")}}), HasSubstr("bad.cpp:2:"));
}

}  // namespace
}  // namespace sunda::driver
