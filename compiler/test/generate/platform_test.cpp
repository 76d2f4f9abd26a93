// The Java comes from the headers. What a platform, its optimiser or its link decides is in the
// table.

#include <gmock/gmock.h>

#include "test/generate/generating.hpp"

namespace sunda::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string kHeader = R"(
  struct Sack { int weight; int price[4]; virtual ~Sack(); };
  inline int first(const int* values) { return values[0]; }
  int second();
  int third();
)";

Judge judgingEach(const std::function<api::Verdict(const std::string& code)>& verdictOf) {
  return [verdictOf](std::span<const api::Thunk> thunks) {
    std::vector<api::Verdict> verdicts;
    for (const api::Thunk& thunk : thunks) verdicts.push_back(verdictOf(thunk.definitions.front()));
    return verdicts;
  };
}

TEST(Platform, TheOptimiserChangesOnlyTheTable) {
  const Generated ordinary = generateFrom(kHeader);
  const Generated critical = generateFrom(
      kHeader, "", judgingEach([](const auto&) { return api::Verdict{.isLeaf = true}; }));
  EXPECT_EQ(ordinary.java(), critical.java());
  EXPECT_NE(ordinary.table(), critical.table());
}

TEST(Platform, SizesAndOffsetsChangeOnlyTheTable) {
  const auto withPadding = [](const std::string& bytes) {
    return generateFrom("class Sack { char padding[" + bytes +
                        "]; public: int weight; }; struct Tag { int a, b, c; };");
  };
  // With 4, `weight` and `b` have the same offset, and must still have a slot each.
  const Generated small = withPadding("4");
  const Generated large = withPadding("400");
  EXPECT_EQ(small.java(), large.java());
  EXPECT_NE(small.table(), large.table());
}

TEST(Platform, ALayoutThatShowsInTheJavaChangesTheFingerprint) {
  const auto loaderOf = [](const std::string& header) {
    return generateFrom(header).products.java.back().text;
  };
  const auto withFirstBase = [&](const std::string& members) {
    return loaderOf("class Hidden {" + members +
                    "}; struct Base { int b; }; struct Both : private Hidden, Base {};");
  };
  EXPECT_THAT(withFirstBase(""), HasSubstr("Library.load("));
  EXPECT_NE(withFirstBase(""), withFirstBase("long pad;"));
  EXPECT_EQ(withFirstBase("long pad;"), withFirstBase("long pad[2];"));
  EXPECT_NE(loaderOf("enum { kBytes = 4 };"), loaderOf("enum { kBytes = 8 };"));
}

TEST(Platform, AMissingSymbolMovesNoOtherSlot) {
  const Generated whole = generateFrom(kHeader);
  const Generated part =
      generateFrom(kHeader, "", judgingEach([](const std::string& code) {
                     const bool isMissing = code.find("::second") != std::string::npos;
                     return isMissing ? api::Verdict{.status = api::Verdict::Status::DoesNotLink}
                                      : api::Verdict{};
                   }));
  const auto third = [](const Generated& generated) {
    const std::string java = generated.java();
    const std::size_t start = java.find("int third() {");
    return java.substr(start, java.find('}', start) - start);
  };
  EXPECT_THAT(whole.java(), HasSubstr("int second() {"));
  EXPECT_THAT(part.java(), Not(HasSubstr("int second() {")));
  EXPECT_THAT(third(whole), HasSubstr("LIB$.call("));
  EXPECT_EQ(third(whole), third(part));
}

TEST(Platform, TheTargetSaysWhereTheLibraryGoes) {
  const Generated generated = generateFrom(kHeader, "", judgeByName, {.name = "linux-elsewhere"});
  EXPECT_EQ(generated.products.libraries.front().resource,
            "demo/internal/linux-elsewhere/libsunda_api.so");
  // Only the list of platforms differs.
  std::string java = generated.java();
  const std::string_view listed = "linux-elsewhere";
  java.replace(java.find(listed), listed.size(), "linux-x86_64");
  EXPECT_EQ(java, generateFrom(kHeader).java());
}

}  // namespace
}  // namespace sunda::test
