#include "test/read/reading.hpp"

namespace sunda::read {
namespace {

using Records = Reading;

TEST_F(Records, AreListedAsDeclaredWhateverReachesThemFirst) {
  read(R"(
    struct Late;
    Late* early();
    typedef struct { struct Inner {} inner; } Outer;
    struct Late { Outer outer; };
    struct Opaque;)");
  EXPECT_EQ(namesOf(api.records), (Names{"Outer", "Inner", "Late", "Opaque"}));
  EXPECT_EQ(function("early").result.target().record, &record("Late"));
  EXPECT_EQ(record("Outer::Inner").parent, &record("Outer"));
  EXPECT_LT(function("early").order, record("Outer").order);
  EXPECT_FALSE(record("Opaque").isComplete);
}

TEST_F(Records, UnnamedStructsAndUnionsAreFlattened) {
  read(R"(
    struct Buoy {
      char tag;
      union { int packed; struct { short swell, wind; }; };
      const struct { int x; union { int y; } deep; } at;
      int flag : 1, : 3;
      int& reference;
     private:
      union { int hidden; };
    };)");
  const std::vector<api::Field>& fields = record("Buoy").fields;
  ASSERT_EQ(namesOf(fields), (Names{"tag", "packed", "swell", "wind", "at_x", "at_deep_y", "flag", "reference"}));
  EXPECT_EQ(fields[3].offset, 6U);
  EXPECT_EQ(fields[5].offset, 12U);
  EXPECT_EQ(namesOf(fields[5].outers), (Names{"at", "deep"}));
  EXPECT_EQ(fields[5].member, "y");
  EXPECT_TRUE(fields[5].type.isConst);
  EXPECT_TRUE(fields[6].isBitField);
  EXPECT_FALSE(fields[6].hasOffset || fields[7].hasOffset);
  EXPECT_EQ(api.records.size(), 1U);
}

TEST_F(Records, PublicBasesHaveTheirOffsets) {
  read(R"(
    struct Hull { int length; };
    struct Motor { virtual ~Motor(); };
    struct Shared {};
    struct Secret {};
    struct Launch : Hull, Motor, virtual Shared, private Secret {};)");
  const std::vector<api::Base>& bases = record("Launch").bases;
  ASSERT_EQ(bases.size(), 3U);
  EXPECT_EQ(bases[0].record, &record("Hull"));
  EXPECT_EQ(bases[0].offset, 8U);
  EXPECT_EQ(bases[1].offset, 0U);
  EXPECT_TRUE(bases[2].isVirtual);
  EXPECT_TRUE(record("Launch").hasVirtualDestructor && record("Launch").isPolymorphic);
}

TEST_F(Records, OnlyUsefulImplicitMembersAreRead) {
  read(R"(
    #include <compare>
    struct Plain { int x; };
    struct Owner { ~Owner(); };
    struct Fixed { int& x; };
    struct Ranked { std::strong_ordering operator<=>(const Ranked&) const = default; };)");
  EXPECT_EQ(namesOf(record("Plain").functions), Names{"Plain"});
  EXPECT_TRUE(function("Plain::Plain").isImplicit);
  EXPECT_EQ(namesOf(record("Owner").functions), (Names{"Owner", "operator="}));
  EXPECT_TRUE(record("Fixed").functions.empty());
  EXPECT_EQ(namesOf(record("Ranked").functions), (Names{"operator<=>", "operator==", "Ranked"}));
}

TEST_F(Records, AccessDecidesWhatIsRead) {
  read(R"(
    class Pen {
      Pen(char);
      void secret();
      virtual void hook();
     protected:
      Pen(int);
      void helper();
      virtual void draw();
      ~Pen();
     public:
      Pen(const Pen&) = delete;
      void operator=(const Pen&) = delete;
      void take() &&;
    };)");
  const api::Record& pen = record("Pen");
  EXPECT_EQ(signaturesOf(pen.functions), (Names{"Pen(int)", "void draw()", "void take() &&"}));
  EXPECT_EQ(pen.functions[0].access, api::Access::Protected);
  EXPECT_EQ(pen.virtuals[0].method.access, api::Access::Private);
  EXPECT_FALSE(pen.hasPublicDestructor || pen.isCopyConstructible);
  EXPECT_TRUE(pen.functions[2].isRvalueQualified);
  EXPECT_TRUE(api.skips.empty());
}

TEST_F(Records, UsingDeclarationsBringMembersIn) {
  read(R"(
    struct Base { Base(int); Base(char, char); int size() const { return count; } static int make(); int count; };
    class Stack : Base {
     public:
      using Base::Base;
      Stack(char first, char second);
      using Base::size;
      using Base::make;
      using Base::count;
    };)");
  const api::Record& stack = record("Stack");
  EXPECT_EQ(signaturesOf(stack.functions),
            (Names{"Stack(int)", "Stack(char first, char second)", "int size() const", "static int make()"}));
  EXPECT_EQ(function("Stack::size").parent, &stack);
  EXPECT_EQ(function("Stack::make").cpp, "::Stack::make");
  EXPECT_FALSE(function("Stack::size").returnedFieldOffset);
  EXPECT_FALSE(stack.fields.at(0).hasOffset);
  EXPECT_TRUE(stack.bases.empty());
}

TEST_F(Records, VirtualsAreFinalOverridersAndShareIds) {
  read(R"(
    struct Left { virtual ~Left(); virtual int both() = 0; virtual int left() noexcept = 0; };
    struct Right { virtual int both(); };
    struct Joined : Left, Right { int both() final; };)");
  const std::vector<api::Overridable>& virtuals = record("Joined").virtuals;
  ASSERT_EQ(virtuals.size(), 2U);
  EXPECT_EQ(virtuals[0].method.qualifiedName, "Joined::both");
  EXPECT_TRUE(virtuals[0].method.isFinal);
  EXPECT_EQ(virtuals[1].method.parent, &record("Left"));
  EXPECT_TRUE(virtuals[1].method.isPure && virtuals[1].method.isNoexcept && record("Joined").isAbstract);
  EXPECT_EQ(record("Left").virtuals[0].id, virtuals[0].id);
  EXPECT_EQ(record("Right").virtuals[0].id, virtuals[0].id);
  EXPECT_NE(virtuals[1].id, virtuals[0].id);
}

TEST_F(Records, KnowWhatTheirDataPointsAt) {
  read(R"(
    #include <memory>
    #include <string>
    #include <vector>
    class Owner : public std::enable_shared_from_this<Owner> {
      std::string name; std::vector<int> values; std::unique_ptr<Owner> next; void (*hook)();
    };
    class Borrower { int& target; };
    class Deep : Borrower { std::vector<int*> targets; };
    class Text { std::string_view text; };
    class Place { std::vector<int>::iterator at; };
    struct Cursor { int operator*(); Cursor& operator++(); };
    struct [[gsl::Pointer]] Marked {};)");
  const api::Record& owner = record("Owner");
  EXPECT_FALSE(owner.hasPointerMember || owner.hasReferenceMember || owner.isView);
  EXPECT_TRUE(owner.sharesFromThis);
  EXPECT_TRUE(record("Deep").hasReferenceMember && record("Deep").hasPointerMember);
  EXPECT_FALSE(record("Borrower").hasPointerMember);
  for (const char* view : {"Text", "Place", "Cursor", "Marked"}) EXPECT_TRUE(record(view).isView) << view;
}

TEST_F(Records, ASkippedClassReachesNothing) {
  request.isSkipped = [](std::string_view name) { return name == "api::Hidden"; };
  read("namespace api { template <class T> struct Box {}; struct Hidden { Box<int> box(); }; }");
  EXPECT_EQ(namesOf(api.records), Names{"Hidden"});
  EXPECT_TRUE(record("api::Hidden").functions.empty());
}

TEST_F(Records, FortyThousandMethodsAreAllRead) {
  std::string text = "struct Wide {\n";
  for (int index = 0; index < 40'000; ++index) {
    const std::string number = std::to_string(index);
    text += "int get" + number + "() const { return field" + number + "; } int field" + number + ";\n";
  }
  read(text + "};");
  EXPECT_EQ(record("Wide").functions.size(), 40'001U);
  EXPECT_EQ(function("Wide::get39999").returnedFieldOffset, 39'999U * 4);
}

}  // namespace
}  // namespace sunda::read
