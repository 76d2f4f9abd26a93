#include <gmock/gmock.h>

#include "test/generate/generating.hpp"

namespace sunda::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(KeepAlive, AssigningAPairTakesOverWhatTheOtherKeptIfItCanHoldAnAddress) {
  const auto javaFor = [](const std::string& first) {
    return generateFrom("#include <utility>\nstruct Sack {};\nstd::pair<" + first + ", int> top();")
        .java();
  };
  const std::string takingOver = "Lifetimes.inheritKept(this, x);";
  EXPECT_THAT(javaFor("Sack*"), HasSubstr(takingOver));
  EXPECT_THAT(javaFor("Sack&"), HasSubstr(takingOver));
  EXPECT_THAT(javaFor("Sack"), Not(HasSubstr(takingOver)));
}

}  // namespace
}  // namespace sunda::test
