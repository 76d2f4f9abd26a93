#include "test/read/reading.hpp"

namespace sunda::read {
namespace {

using Types = Reading;
using api::Primitive;

TEST_F(Types, PrimitivesFollowTheirSpelling) {
  read(R"(
    #include <cstddef>
    #include <cstdint>
    #include <sys/types.h>
    using Count = std::size_t;
    void f(long, std::int64_t, uint64_t, Count, ssize_t, std::ptrdiff_t, uintptr_t, off_t, long long, char,
           signed char, std::byte, char8_t, wchar_t, decltype(sizeof 1));)");
  std::vector<Primitive> primitives;
  const std::vector<api::Type> types = parameterTypes("f");
  for (const api::Type& type : types) primitives.push_back(type.primitive);
  using enum Primitive;
  EXPECT_EQ(primitives, (std::vector{CLong, Int64, Int64, SizeT, SizeT, SizeT, SizeT, SizeT, Int64, Char, Int8, Int8,
                                     Char, WChar, SizeT}));
  EXPECT_FALSE(types[1].isUnsigned);
  EXPECT_TRUE(types[2].isUnsigned);
  EXPECT_EQ(types[3].alias, "Count");
  EXPECT_EQ(types[3].size, 8U);
  EXPECT_TRUE(types[11].is(Kind::Primitive) && types[11].isUnsigned);
}

TEST_F(Types, SizesAreTheTargets) {
  request.command = {SUNDA_TEST_CLANG, "--no-default-config", "--target=i686-linux-gnu", "-std=c++20"};
  read("void f(long, decltype(nullptr));");
  EXPECT_EQ(parameterTypes("f").at(0).size, 4U);
  EXPECT_EQ(parameterTypes("f").at(1).size, 4U);
}

TEST_F(Types, VaListIsAnAddressOnEveryTarget) {
  for (const std::string triple : {"aarch64-linux-gnu", "x86_64-linux-gnu", "x86_64-w64-mingw32"}) {
    request.command = {SUNDA_TEST_CLANG, "--no-default-config", "--target=" + triple, "-std=c++20"};
    read("void f(__builtin_va_list);");
    const api::Type type = parameterTypes("f").at(0);
    EXPECT_TRUE(type.isIndirect() && type.target().is(Kind::Opaque)) << triple;
    EXPECT_TRUE(compiles("static_assert(__is_same(void(" + type.cpp + "), decltype(f)));")) << triple;
  }
}

TEST_F(Types, SizesKeepTheirSpellingWhereLongIsNarrow) {
  request.command = {SUNDA_TEST_CLANG, "--no-default-config", "--target=x86_64-w64-mingw32", "-std=c++20"};
  read(R"(
    typedef unsigned long long size_t;
    typedef long off_t;
    void f(size_t, unsigned long long, long, off_t);)");
  const std::vector<api::Type> types = parameterTypes("f");
  EXPECT_TRUE(types.at(0).is(api::Primitive::SizeT));
  EXPECT_TRUE(types.at(1).is(api::Primitive::Int64));
  EXPECT_TRUE(types.at(2).is(api::Primitive::CLong));
  EXPECT_TRUE(types.at(3).is(api::Primitive::CLong));
}

TEST_F(Types, SpellingSurvivesSubstitution) {
  read(R"(
    #include <cstdint>
    #include <vector>
    template <class T, class U = int64_t> struct Box { struct Lid { T* at; }; std::vector<T> all(); U other(); };
    template <class F> struct Call;
    template <class R, class... A> struct Call<R(A...)> { R run(A...); };
    template <class... T> struct Row { void set(T... cell); };
    Box<size_t>::Lid lid();
    Call<int64_t(size_t)> call();
    Row<size_t, uint64_t> row();
    void members(std::vector<uint64_t>::value_type, std::vector<uint64_t>::size_type);)");
  EXPECT_TRUE(record("Box<unsigned long>::Lid").fields[0].type.target().is(Primitive::SizeT));
  EXPECT_TRUE(function("Box<unsigned long>::all").result.record->templateArguments[0].is(Primitive::SizeT));
  EXPECT_TRUE(function("Box<unsigned long>::other").result.is(Primitive::Int64));
  const api::Function& run = function("call").result.record->functions[0];
  EXPECT_TRUE(run.result.is(Primitive::Int64));
  EXPECT_TRUE(run.parameters[0].type.is(Primitive::SizeT));
  const api::Function& set = function("row").result.record->functions[0];
  EXPECT_TRUE(set.parameters[0].type.is(Primitive::SizeT));
  EXPECT_TRUE(set.parameters[1].type.is(Primitive::Int64));
  EXPECT_EQ(namesOf(set.parameters), (Names{"cell0", "cell1"}));
  EXPECT_TRUE(parameterTypes("members")[0].is(Primitive::Int64));
  EXPECT_TRUE(parameterTypes("members")[1].is(Primitive::SizeT));
}

TEST_F(Types, CompoundsHaveTheirParts) {
  read(R"(
    #include <cstdarg>
    #include <cstdio>
    struct Pen;
    using Grid = int[2][3];
    void f(const Pen* const, int four[4], const Grid&, int (*)(char, ...) noexcept, int Pen::*, Pen&&, FILE*, va_list);)");
  const std::vector<api::Type> types = parameterTypes("f");
  EXPECT_EQ(types[0].cpp, "const ::Pen*");
  EXPECT_TRUE(types[0].isConst && types[0].target().isConst);
  EXPECT_EQ(types[0].target().record, &record("Pen"));
  EXPECT_TRUE(types[1].is(Kind::Pointer));
  EXPECT_EQ(types[1].length, 4U);
  EXPECT_EQ(types[2].target().length, 2U);
  EXPECT_EQ(types[2].target().size, 24U);
  EXPECT_TRUE(types[2].target().target().target().isConst);
  EXPECT_TRUE(types[3].target().isVariadic && types[3].target().isNoexcept);
  EXPECT_EQ(types[3].target().parts.size(), 2U);
  EXPECT_TRUE(types[4].is(Kind::MemberPointer));
  EXPECT_EQ(types[4].record, &record("Pen"));
  EXPECT_TRUE(types[5].is(Kind::RvalueReference));
  EXPECT_TRUE(types[6].target().is(Kind::Opaque));
  EXPECT_TRUE(types[7].target().is(Kind::Opaque));
}

TEST_F(Types, EverySpellingNamesTheSameTypeFromGlobalScope) {
  read(R"(
    #include <cstdarg>
    #include <map>
    #include <string>
    struct stat2 {};
    int stat2();
    typedef struct { int i; }* Handle;
    typedef const struct { int i; } Frozen;
    namespace api { inline namespace v1 { namespace {
    enum Colour { Red, Green };
    struct Point { int x; char tag[2]; enum { A } kind; };
    class Safe { struct Key {}; public: using Open = Key; };
    template <auto V> struct Value {};
    template <template <auto> class T> struct Maker {};
    int global;
    void f(struct stat2*, Handle, Frozen*, va_list, void (*)(va_list*), void (*)(Frozen (*)[2]), int (*(*)(int))[2], volatile int* const*, Point Point::*,
           bool (Point::*)(int) const& noexcept, decltype(Point::kind), std::map<std::string, Safe::Open>*,
           Value<Green>, Value<-1L>, Value<'c'>, Value<~0ULL>, Value<true>, Value<&global>, Value<nullptr>,
           Value<-2147483647 - 1>, Value<1.1F>, Value<Point{1, "a", Point::A}>, Maker<Value>);
    }}})");
  std::string parameters;
  for (const api::Type& type : parameterTypes("api::f")) parameters += (parameters.empty() ? "" : ", ") + type.cpp;
  EXPECT_TRUE(compiles("void (*same)(" + parameters + ") = " + function("api::f").cpp + ";"));
}

TEST_F(Types, WhatJavaOrThunksCannotNameIsUnsupported) {
  read(R"(
    typedef float Lanes __attribute__((vector_size(16)));
    void exotic(__int128, Lanes, _Float16, _Complex double);
    class Safe { struct Key {}; public: Key key(); };
    inline auto closure() { return [] {}; }
    inline auto local() { struct Local {}; return Local{}; })");
  for (const api::Type& type : parameterTypes("exotic")) {
    EXPECT_TRUE(type.is(Kind::Unsupported));
    EXPECT_TRUE(mentions(type.problem, "no Java counterpart"));
  }
  EXPECT_TRUE(mentions(function("Safe::key").result.problem, "`Safe::Key` cannot be named"));
  EXPECT_TRUE(function("closure").result.is(Kind::Unsupported));
  EXPECT_TRUE(function("local").result.is(Kind::Unsupported));
  EXPECT_EQ(namesOf(api.records), Names{"Safe"});
}

TEST_F(Types, APrivateTypeGoesByItsPublicAlias) {
  read("class List { struct Node { int value; }; public: Node first(); using iterator = Node; };");
  EXPECT_EQ(function("List::first").result.cpp, "::List::iterator");
  EXPECT_EQ(namesOf(record("List::iterator").fields), Names{"value"});
  EXPECT_EQ(record("List::iterator").parent, &record("List"));
}

TEST_F(Types, StandardClassesHaveArgumentsButNoMembers) {
  read(R"(
    #include <array>
    #include <exception>
    #include <string>
    #include <tuple>
    struct Seat {};
    void f(std::string, std::array<Seat, 3>, std::tuple<int, std::string>, const std::exception&);)");
  const std::vector<api::Type> types = parameterTypes("f");
  const api::Record& text = *types[0].record;
  EXPECT_EQ(text.templateName, "std::basic_string");
  EXPECT_EQ(text.templateArguments.size(), 3U);
  EXPECT_EQ(text.significantArguments, 1U);
  EXPECT_TRUE(text.isStandard && text.isComplete && text.isCopyConstructible && text.functions.empty());
  EXPECT_EQ(types[0].size, sizeof(std::string));
  EXPECT_EQ(types[1].record->templateArguments[0].record, &record("Seat"));
  EXPECT_TRUE(types[1].record->templateArguments[1].is(Kind::Constant));
  EXPECT_EQ(types[1].record->templateArguments[1].length, 3U);
  EXPECT_EQ(types[2].record->qualifiedName, "std::tuple<int, std::string>");
  EXPECT_EQ(types[2].record->templateArguments[1].record, &text);
  EXPECT_EQ(types[3].target().record->qualifiedName, "std::exception");
}

TEST_F(Types, EnumsKeepEveryBit) {
  read(R"(
    enum class Door : unsigned long long { Roof = 1ULL << 63, Old [[deprecated]] = 2 };
    enum class Floor : unsigned char { Top = 200 };
    typedef enum { Quiet = -1, Chime } Alarm;
    enum { Loose = 7 };)");
  ASSERT_EQ(namesOf(api.enums), (Names{"Door", "Floor", "Alarm", ""}));
  EXPECT_EQ(api.enums[0].enumerators[0].value, INT64_MIN);
  EXPECT_TRUE(api.enums[0].isScoped && api.enums[0].enumerators[1].isDeprecated);
  EXPECT_EQ(api.enums[1].enumerators[0].value, 200);
  EXPECT_TRUE(api.enums[1].underlying.is(Primitive::Int8));
  EXPECT_EQ(api.enums[2].enumerators[0].value, -1);
  EXPECT_EQ(api.enums[3].enumerators[0].name, "Loose");
}

}  // namespace
}  // namespace sunda::read
