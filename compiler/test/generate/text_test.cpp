// What a header says is data. Nothing in it is taken for a hole, a pattern or a marker.

#include <gmock/gmock.h>

#include "binding/native/code.hpp"
#include "emit/cpp_text.hpp"
#include "test/generate/generating.hpp"

namespace sunda::test {
namespace {

using testing::HasSubstr;

TEST(Text, NamesAndDefaultsStayAsTheyAre) {
  const Generated generated = generateFrom(R"(
    struct Tag { Tag(const char*); };
    struct Sack { int $self; int $0(int $args); };
    void mark(Tag tag = "$0 {} `#1`");
    #define LABEL "$name `Pointer` LIB$"
  )");
  const std::string& thunks = generated.dumps.at("6-thunks.txt");
  EXPECT_THAT(thunks, HasSubstr("(sunda::ref<::Sack>(a0).$0)(sunda::to<int>(a1))"));
  EXPECT_THAT(thunks, HasSubstr("\"$0 {} `#1`\""));
  EXPECT_THAT(generated.java(), HasSubstr("LABEL = \"$name `Pointer` LIB$\";"));
}

TEST(Text, AFillingIsNotFilledAgain) {
  const cpp::Code swapped = cpp::list({cpp::word(0), cpp::word(1)})
                                .with({{cpp::word(0), cpp::word(1)}, {cpp::word(1), cpp::word(0)}});
  EXPECT_EQ(emit::print(swapped, 2), "a1, a0");
}

TEST(Text, AMistakeInAFamilysCodeIsAnError) {
  EXPECT_THROW(cpp::code("f({}, {})", "one"), std::logic_error);
  EXPECT_THROW(emit::print(cpp::call("f", {cpp::kSelf}), 1), std::logic_error);
  EXPECT_THROW(emit::print(cpp::word(1), 1), std::logic_error);
}

}  // namespace
}  // namespace sunda::test
