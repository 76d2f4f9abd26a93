#include "test/read/reading.hpp"

namespace sunda::read {
namespace {

using Functions = Reading;
using FunctionKind = api::Function::Kind;

TEST_F(Functions, AreFoundInEveryKindOfScope) {
  read(R"(
    namespace api { inline namespace v2 { int lens(); } namespace { int hidden() { return 1; } } }
    extern "C" { static inline int plain() { return 2; } })");
  EXPECT_EQ(qualifiedNamesOf(api.functions), (Names{"api::lens", "api::hidden", "plain"}));
  EXPECT_EQ(function("api::lens").namespaces, Names{"api"});
  EXPECT_EQ(function("api::hidden").cpp, "::api::hidden");
}

TEST_F(Functions, AUsingDeclarationImportsFromOutsideTheRoots) {
  write("base/base.hpp", "namespace base { int add(int); int add(long); struct Tool {}; int other(); }");
  request.headers = {
      write("api/api.hpp", "#include \"../base/base.hpp\"\nnamespace api { using base::add; using base::Tool; }")};
  readRequest();
  EXPECT_EQ(signaturesOf(api.functions), (Names{"int add(int)", "int add(long)"}));
  EXPECT_EQ(function("api::add").cpp, "::base::add");
  EXPECT_TRUE(function("api::add").isRoot);
  EXPECT_EQ(qualifiedNamesOf(api.records), Names{"base::Tool"});
}

TEST_F(Functions, RedeclarationsAreMerged) {
  read(R"(
    int area(int, int height = 2);
    /// Square metres.
    [[deprecated]] int area(int width = 1, int);)");
  ASSERT_EQ(signaturesOf(api.functions), Names{"int area(int width = 1, int height = 2)"});
  EXPECT_EQ(api.functions[0].comment, "Square metres.");
  EXPECT_TRUE(api.functions[0].isDeprecated);
}

TEST_F(Functions, HaveTheirKinds) {
  read(R"(
    struct Coin {
      explicit operator bool() const noexcept;
      using Hook = int (*)(int);
      operator Hook();
      Coin& operator+=(int) &;
      static Coin mint(const char*, ...);
     private:
      friend bool operator==(Coin, Coin) { return true; }
      friend int worth(Coin);
    };
    int worth(Coin);)");
  const std::vector<api::Function>& members = record("Coin").functions;
  ASSERT_EQ(members.size(), 6U);
  EXPECT_EQ(members[0].kind, FunctionKind::Conversion);
  EXPECT_TRUE(members[0].isExplicit && members[0].isConst && members[0].isNoexcept);
  EXPECT_TRUE(compiles("auto hook = Coin()." + members[1].cpp + "();"));
  EXPECT_EQ(members[2].operatorSymbol, "+=");
  EXPECT_TRUE(members[2].isLvalueQualified);
  EXPECT_EQ(members[3].kind, FunctionKind::StaticMethod);
  EXPECT_TRUE(members[3].isVariadic);
  EXPECT_EQ(members[4].kind, FunctionKind::Friend);
  EXPECT_EQ(members[4].access, api::Access::Public);
  EXPECT_EQ(namesOf(api.functions), Names{"worth"});
}

TEST_F(Functions, ThoseThatCannotBeCalledAreSkippedWithAReason) {
  read(R"(
    consteval int early() { return 1; }
    int operator""_km(unsigned long long);
    template <class T> T twice(T);
    void gone() = delete;
    #define MAX(a, b) (a)->most(b))");
  EXPECT_EQ(qualifiedNamesOf(api.functions), Names{"operator\"\"_km"});
  EXPECT_EQ(qualifiedNamesOf(api.skips), (Names{"early", "twice", "MAX"}));
  EXPECT_TRUE(mentions(skip("early").reason, "consteval"));
  EXPECT_TRUE(mentions(skip("twice").reason, "instantiate"));
  EXPECT_EQ(skip("MAX").kind, "macro");
}

TEST_F(Functions, DefaultsMeanTheSameInAnyScope) {
  read(R"(
    #include <chrono>
    #include <initializer_list>
    namespace api {
    using namespace std::chrono_literals;
    enum Tea { Mint = 4 };
    struct Cup { int ml = 250; int sugars = 0; };
    struct Tray { constexpr Tray(std::initializer_list<int> cups) : count(cups.size()) {} unsigned long count; };
    template <class T> constexpr T one() { return 1; }
    class Urn {
      static constexpr int steep = 180;
      static constexpr double heat = -0.1;
     public:
      void brew(const Cup& = {}, Cup = Cup{100, 2}, Cup = {.sugars = 3}, Cup = Cup(5, 6), Tray = {1, 2, 3}, int = -steep,
                double = heat, int = Mint | Tea(1), int* = {}, unsigned long = sizeof(Cup), Tea = one<bool>() ? Mint : Tea{},
                std::chrono::milliseconds = 12ms);
    };
    })");
  const Names checks = {".ml == 250",  ".sugars == 2", ".sugars == 3",  ".sugars == 6",
                        ".count == 3", " == -180",     " == -0.1",      " == 5",
                        " == nullptr", " == 8",        " == api::Mint", ".count() == 12"};
  std::string code;
  const std::vector<api::Parameter>& parameters = function("api::Urn::brew").parameters;
  ASSERT_EQ(parameters.size(), checks.size());
  for (std::size_t index = 0; index < checks.size(); ++index) {
    code += "static_assert((" + parameters[index].defaultCpp + ")" + checks[index] + ");\n";
  }
  EXPECT_TRUE(compiles(code));
  EXPECT_EQ(parameters[1].defaultWritten, "Cup{100, 2}");
}

TEST_F(Functions, ADefaultThatOnlyItsScopeCanComputeIsNotReprinted) {
  read(R"(
    class Urn { static int next(); public: void ticket(int number = next()); };
    template <class T> struct Box { void put(int size = T::size); };
    using IntBox = Box<int>;)");
  for (const char* name : {"Urn::ticket", "Box<int>::put"}) {
    EXPECT_TRUE(function(name).parameters[0].hasDefault);
    EXPECT_EQ(function(name).parameters[0].defaultCpp, "");
  }
}

TEST_F(Functions, AGetterThatOnlyReturnsAFieldHasItsOffset) {
  read(R"(
    template <class T> struct Pair { T first, second; T last() const { return second; } };
    class Meter {
      long total; int trip; int bits : 3; volatile int live;
     public:
      int direct() const { return this->trip; }
      long widened() const { return trip; }
      int computed() const { return trip + 1; }
      int packed() const { return bits; }
      int shaky() const { return live; }
      int others(const Meter& other) const { return other.trip; }
      Pair<short> pair();
    };)");
  EXPECT_EQ(function("Meter::direct").returnedFieldOffset, 8U);
  EXPECT_EQ(function("Pair<short>::last").returnedFieldOffset, 2U);
  for (const std::string name : {"widened", "computed", "packed", "shaky", "others"}) {
    EXPECT_FALSE(function("Meter::" + name).returnedFieldOffset) << name;
  }
}

TEST_F(Functions, AParameterIsTransientOnlyIfTheBodyProvesIt) {
  read(R"(
    #include <cstdlib>
    #include <cstring>
    #include <string>
    struct Cell { int value; int get() const { return value; } void enlist(); };
    extern const void* kept;
    namespace transient {
    inline int sums(const int* p, int n) { int sum = 0; while (p && n--) sum += *p++ + p[0]; return sum; }
    inline void writes(Cell* p) { p->value = 1; }
    inline int asks(const Cell& p) { return p.get(); }
    inline Cell copies(const Cell& p) { return p; }
    inline std::string converts(const char* p) { return std::strlen(p) > 1 ? p + 1 : ""; }
    inline int forwards(const int* p) { return sums(p, 1); }
    }
    namespace escaping {
    void unseen(int* p);
    inline void stores(int* p) { kept = p; }
    inline void storesPart(Cell& p) { kept = &p.value; }
    inline void storesText(const std::string& p) { kept = p.c_str(); }
    inline int* returns(int* p) { return p + 1; }
    inline void aliases(int* p) { int* q = p; kept = q; }
    inline auto captures(int* p) { return [p] { return *p; }; }
    inline void forwards(int* p) { stores(p); }
    inline void tells(Cell* p) { p->enlist(); }
    inline void frees(int* p) { std::free(p); }
    inline void recurses(int* p) { recurses(p); }
    }
    struct Holder { int& held; Holder(int& p) : held(p) {} virtual int open(int* p) { return *p; } };)");
  ASSERT_EQ(api.functions.size(), 17U);
  for (const api::Function& each : api.functions) {
    EXPECT_EQ(each.parameters[0].isProvenTransient, each.namespaces[0] == "transient") << each.qualifiedName;
  }
  EXPECT_FALSE(function("Holder::Holder").parameters[0].isProvenTransient);
  EXPECT_FALSE(function("Holder::open").parameters[0].isProvenTransient);
}

TEST_F(Functions, LifetimeBoundAttributesAreRead) {
  read(
      "struct Map { const int& at(const int& key, const int& other [[clang::lifetimebound]]) [[clang::lifetimebound]]; "
      "};");
  EXPECT_TRUE(function("Map::at").isLifetimeBound);
  EXPECT_FALSE(function("Map::at").parameters[0].isLifetimeBound);
  EXPECT_TRUE(function("Map::at").parameters[1].isLifetimeBound);
}

}  // namespace
}  // namespace sunda::read
