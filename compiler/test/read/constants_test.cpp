#include "test/read/reading.hpp"

namespace sunda::read {
namespace {

using Constants = Reading;
using api::Constant;
using api::Primitive;

TEST_F(Constants, MacrosHaveTheCompilersTypeAndValue) {
  read(R"(
    enum Tide { High = 3 };
    int now();
    #define KNOTS 12.5
    #define SEATS (static_cast<int>(KNOTS) * 10)
    #define RANGE (1LL << 40)
    #define MASK 0xFFFFFFFFu
    #define NAME "He" "ron\0!"
    #define TIDE High
    #define TRANSIENT ((void (*)(void*))-1)
    #define NOW now())");
  EXPECT_EQ(variable("KNOTS").value, Constant(12.5));
  EXPECT_EQ(variable("SEATS").value, Constant(120));
  EXPECT_TRUE(variable("RANGE").type.is(Primitive::Int64) && variable("RANGE").isMacro);
  EXPECT_EQ(variable("MASK").value, Constant(0xFFFFFFFFLL));
  EXPECT_EQ(variable("NAME").value, Constant(std::string("Heron\0!", 7)));
  EXPECT_EQ(variable("NAME").type.cpp, "const char*");
  EXPECT_TRUE(variable("TIDE").type.is(Kind::Enum));
  EXPECT_TRUE(variable("TRANSIENT").type.is(Kind::Pointer));
  EXPECT_FALSE(variable("TRANSIENT").value || variable("NOW").value);
}

TEST_F(Constants, OtherMacrosAreSilentAndHarmNoNeighbour) {
  std::string text = R"(#ifndef GUARD
    #define GUARD 1
    namespace api { template <class T> struct Box { typename T::x y; }; int f(); void g(); int same; }
    using api::same;
    #define same same
    #define GONE 1
    #undef GONE
    #define CALL(x) x
  )";
  const Names bodies = {"",
                        "{",
                        "}",
                        "(",
                        "CALL(",
                        "api::Box<",
                        "api::Box",
                        "api::",
                        "::",
                        "unsigned",
                        "api::f",
                        "api::g()",
                        "1, 2",
                        "1; 2",
                        "__LINE__",
                        "'a",
                        "new",
                        "sizeof",
                        "typename",
                        "operator",
                        "extern",
                        "[[nodiscard]]",
                        "decltype(1)",
                        "__attribute__((pure))",
                        "_Pragma(\"once\") 1",
                        "sizeof(api::Box<int>)",
                        "@"};
  Names expected{"same"};
  for (std::size_t index = 0; index < bodies.size(); ++index) {
    const std::string number = std::to_string(index);
    text += "#define BAD" + number + " " + bodies[index] + "\n#define GOOD" + number + " CALL(" + number + ")\n";
    expected.push_back("GOOD" + number);
  }
  read(text + "#endif\n");
  EXPECT_EQ(namesOf(api.variables), expected);
  EXPECT_EQ(variable("GOOD26").value, Constant(26));
  EXPECT_EQ(qualifiedNamesOf(api.skips), Names{"api::Box"});
}

TEST_F(Constants, VariablesHaveAValueOnlyIfItIsFixed) {
  read(R"(
    namespace api {
    extern const int limit;
    const int limit = -7;
    constexpr const char* greeting = "hello";
    const char tag[] = "v1";
    inline int counter = 3;
    extern const int elsewhere;
    struct Scale { static constexpr float step = 0.5F; };
    })");
  EXPECT_EQ(namesOf(api.variables), (Names{"limit", "greeting", "tag", "counter", "elsewhere"}));
  EXPECT_EQ(variable("api::limit").value, Constant(-7));
  EXPECT_EQ(variable("api::greeting").value, Constant("hello"));
  EXPECT_EQ(variable("api::tag").value, Constant("v1"));
  EXPECT_FALSE(variable("api::counter").value || variable("api::elsewhere").value);
  EXPECT_EQ(variable("api::Scale::step").value, Constant(0.5));
  EXPECT_EQ(variable("api::Scale::step").cpp, "::api::Scale::step");
}

}  // namespace
}  // namespace sunda::read
