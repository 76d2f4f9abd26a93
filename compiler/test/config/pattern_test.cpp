#include "config/pattern.hpp"

#include <gtest/gtest.h>

namespace sunda::config {
namespace {

TEST(Pattern, CoversTheWholeName) {
  EXPECT_TRUE(matches("api::Pen", "api::Pen"));
  EXPECT_FALSE(matches("api::Pen", "api::Pen::ink"));
  EXPECT_FALSE(matches("Pen", "api::Pen"));
  EXPECT_FALSE(matches("api::Pencil", "api::Pen"));
  EXPECT_FALSE(matches("", "api"));
}

TEST(Pattern, StarIsAnyRunOfCharacters) {
  EXPECT_TRUE(matches("api::*", "api::Pen::ink"));
  EXPECT_TRUE(matches("api::Pen*", "api::Pen"));
  EXPECT_TRUE(matches("*::Box<*>::get", "api::Box<api::Box<int>>::get"));
  EXPECT_TRUE(matches("*ab", "aabab"));
  EXPECT_TRUE(matches("**", ""));
  EXPECT_FALSE(matches("*::get", "api::Box::getter"));
}

TEST(Pattern, StarIsLiteralInAnOperatorOrAfterABackslash) {
  EXPECT_TRUE(matches("*::operator*", "api::Pen::operator*"));
  EXPECT_TRUE(matches("*::operator *=", "api::Pen::operator*="));
  EXPECT_FALSE(matches("*::operator*", "api::Pen::operator+"));
  EXPECT_TRUE(matches("api::my_operator*", "api::my_operator_two"));
  EXPECT_TRUE(matches(R"(Box<int\*>)", "Box<int *>"));
  EXPECT_FALSE(matches(R"(Box<int\*>)", "Box<int>"));

  EXPECT_TRUE(hasWildcard("api::*"));
  EXPECT_FALSE(hasWildcard(R"(Box<int\*>::operator*)"));
}

TEST(Pattern, TellsWhatItsFirstStarCovered) {
  EXPECT_EQ(firstWildcardText("::api::as< api::*Impl >", "api::as<api::PenImpl>"), "Pen");
  EXPECT_EQ(firstWildcardText("*::*", "api::Pen::ink"), "api");
  EXPECT_EQ(firstWildcardText("api::Pen", "api::Pen"), "");
}

TEST(Pattern, IgnoresSpaceAndTheGlobalScope) {
  EXPECT_TRUE(matches(" ::api::Map<int,long> ", "api::Map<int, long>"));
  EXPECT_TRUE(matches("api::Pen", "::api::Pen"));
}

}  // namespace
}  // namespace sunda::config
