#include "test/read/reading.hpp"

namespace sunda::read {
namespace {

using Comments = Reading;

TEST_F(Comments, LoseTheirMarkersAndKeepTheirShape) {
  read(R"(
    /**
     * Pours tea.
     *
     *     indented();
     * @param ml how much
     */
    void block(int ml);
    /// One.
    /// Two.
    void lines();
    // ----------
    // Ordinary.
    // ----------
    void ordinary();
    /*
    ** Old style.
    */
    void stars();
    /*! Brief.
        More. */
    void bang();)");
  EXPECT_EQ(function("block").comment, "Pours tea.\n\n    indented();\n@param ml how much");
  EXPECT_EQ(function("lines").comment, "One.\nTwo.");
  EXPECT_EQ(function("ordinary").comment, "Ordinary.");
  EXPECT_EQ(function("stars").comment, "Old style.");
  EXPECT_EQ(function("bang").comment, "Brief.\nMore.");
}

TEST_F(Comments, BelongOnlyToWhatTheyTouch) {
  read(R"(
    // Licence.

    void first();
    struct Cup {
      int ml;  ///< Volume.
      int sugars;
      int spoons;  // Ordinary.
    };
    enum Tea {
      /// Fresh.
      Mint, Sage,
      Black,  /**< Strong. */
    };
    /// Any box.
    template <class T>
    struct Box {
      /// The content.
      T get();
    };
    /// A pair.
    typedef struct { Box<int> a; } Pair;
    /// Upper bound.
    #define MOST 9
    #define LEAST 1 /* Lower bound. */
    #define OTHER 5)");
  EXPECT_EQ(function("first").comment, "");
  const std::vector<api::Field>& fields = record("Cup").fields;
  EXPECT_EQ((Names{fields[0].comment, fields[1].comment, fields[2].comment}), (Names{"Volume.", "", "Ordinary."}));
  const std::vector<api::Enumerator>& teas = api.enums.at(0).enumerators;
  EXPECT_EQ((Names{teas[0].comment, teas[1].comment, teas[2].comment}), (Names{"Fresh.", "", "Strong."}));
  EXPECT_EQ(record("Box<int>").comment, "Any box.");
  EXPECT_EQ(function("Box<int>::get").comment, "The content.");
  EXPECT_EQ(record("Pair").comment, "A pair.");
  EXPECT_EQ(variable("MOST").comment, "Upper bound.");
  EXPECT_EQ(variable("LEAST").comment, "Lower bound.");
  EXPECT_EQ(variable("OTHER").comment, "");
}

TEST_F(Comments, AreUtf8WithoutCarriageReturns) {
  read("#pragma clang system_header\r\n/// Caf\xE9,\r\n/// th\xC3\xA9.\r\nvoid menu();\r\n");
  EXPECT_EQ(function("menu").comment, "Caf\u00e9,\nth\u00e9.");
}

}  // namespace
}  // namespace sunda::read
