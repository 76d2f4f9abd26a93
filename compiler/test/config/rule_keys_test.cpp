#include "config/rule_keys.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <llvm/ADT/StringExtras.h>

#include <set>

#include "config/load.hpp"
#include "test/temporary_folder.hpp"

namespace sunda::config {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// How the manual names a type of value, and one such value in TOML.
struct Sample {
  std::string typeName;
  std::string toml;
};

Sample sampleOf(const value::Flag& /*type*/) { return {"Boolean", "false"}; }
Sample sampleOf(const value::Text& /*type*/) { return {"String", "'Word'"}; }
Sample sampleOf(const value::Texts& /*type*/) { return {"Strings", "['Word']"}; }
Sample sampleOf(const value::File& /*type*/) { return {"File", "'members.txt'"}; }

template <class Enum>
Sample sampleOf(const value::Choice<Enum>& type) {
  return {"Word", "'" + type.choices.front().first + "'"};
}

Sample sampleFor(const RuleKey& key) {
  return std::visit([](const auto& type) { return sampleOf(type); }, key.type);
}

class RuleKeys : public testing::Test {
 protected:
  RuleKeys() { folder.write("members.txt", ""); }

  Rule ruleWith(const std::string& line) const {
    const std::string text = "package = 'demo'\nheaders = 'api.hpp'\njavacpp = {}\n[[rule]]\nmatch = 'Pen'\n" + line;
    return loadConfig(folder.write("sunda.toml", text)).rules.at(0);
  }

  test::TemporaryFolder folder;
};

TEST_F(RuleKeys, TheManualListsExactlyTheseKeys) {
  const std::string manual = readFile(SUNDA_DOCS "/configuration.md");
  const llvm::StringRef section = llvm::StringRef(manual).split("## Every key of a rule").second.split("\n## ").first;
  std::vector<std::string> listed;
  for (const llvm::StringRef line : llvm::split(section, '\n')) {
    if (line.starts_with("| `")) listed.push_back(line.str());
  }
  std::vector<std::string> defined;
  for (const RuleKey& key : ruleKeys()) {
    defined.push_back(
        fmt::format("| `{}` | {} | {} | {} |", key.name, sampleFor(key).typeName, key.appliesTo.words, key.help));
  }
  EXPECT_THAT(listed, testing::ElementsAreArray(defined));
}

TEST_F(RuleKeys, EachHasItsOwnMemberWhichIsMergedAndHashed) {
  std::set<std::string> digests;
  for (const RuleKey& key : ruleKeys()) {
    if (key.selects) continue;
    const Rule rule = ruleWith(fmt::format("{} = {}", key.name, sampleFor(key).toml));
    Rule merged;
    overlay(merged, rule);
    for (const RuleKey& other : ruleKeys()) {
      EXPECT_EQ(other.isSetIn(merged), &other == &key) << other.name << " after setting " << key.name;
    }
    EXPECT_TRUE(digests.insert(digestRule(rule)).second) << key.name;
  }
}

TEST_F(RuleKeys, TheDigestFollowsValuesAndFiles) {
  EXPECT_EQ(digestRule(ruleWith("skip = true")), digestRule(ruleWith("skip = true")));
  EXPECT_NE(digestRule(ruleWith("skip = true")), digestRule(ruleWith("skip = false")));
  EXPECT_NE(digestRule(ruleWith("skip = true")), digestRule(ruleWith("skip = true\nderived-from = 'Tool'")));
  const Rule rule = ruleWith("java-members = 'members.txt'");
  const std::string before = digestRule(rule);
  folder.write("members.txt", "class Members {}");
  EXPECT_NE(digestRule(rule), before);
}

TEST_F(RuleKeys, TheLastRuleWinsButTheOneThatSkipsIsCited) {
  Rule merged;
  overlay(merged, {.place = "first", .skip = true, .rename = "Quill", .keeps = {"ink"}});
  overlay(merged, {.place = "second", .rename = "Nib"});
  EXPECT_EQ(merged.rename, "Nib");
  EXPECT_THAT(merged.keeps, ElementsAre("ink"));
  EXPECT_EQ(merged.place, "first");
}

TEST_F(RuleKeys, AKeyThatAppliesToNothingMatchedIsAWarning) {
  EXPECT_THAT(idleKeyWarnings(ruleWith("hidden = true"), kFunction | kClass), IsEmpty());
  EXPECT_THAT(idleKeyWarnings(ruleWith("hidden = true"), kClass),
              ElementsAre(HasSubstr("sunda.toml:4: `hidden` is for functions, and")));
  EXPECT_THAT(idleKeyWarnings(ruleWith("family = 'span'"), kClass), ElementsAre(HasSubstr("is for class templates")));
  EXPECT_THAT(idleKeyWarnings(ruleWith("family = 'string-view'"), kClass), IsEmpty());
}

TEST_F(RuleKeys, AMisspeltKeyGetsTheHelpOfTheNearest) {
  EXPECT_THAT(test::inputErrorOf([&] { ruleWith("renme = 'Nib'"); }),
              HasSubstr("Did you mean 'rename'? It gives the Java name."));
}

}  // namespace
}  // namespace sunda::config
