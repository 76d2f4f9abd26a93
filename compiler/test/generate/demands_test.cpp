// What a function is found to demand of its arguments. A proof or a guess too many would refuse a
// good call, so half of these are of what must not be found.

#include <gmock/gmock.h>
#include <llvm/ADT/StringExtras.h>

#include "binding/words.hpp"
#include "test/generate/generating.hpp"
#include "test/temporary_folder.hpp"

namespace sunda::test {
namespace {

using testing::Contains;

using testing::HasSubstr;

/// A function, and the checks in its first overload.
struct Example {
  std::string function;
  std::string checks;
};

/// Each function gets its number after its name, so that all can be read at once.
void expectChecks(const std::vector<Example>& examples, const std::string& prelude = "") {
  std::string header = prelude;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    std::string function = examples[i].function;
    header += function.insert(function.find('('), "_" + std::to_string(i)) + "\n";
  }
  const std::string java = generateFrom(header).java();
  for (std::size_t i = 0; i < examples.size(); ++i) {
    const std::size_t name = java.find("_" + std::to_string(i) + "(", java.find("public static"));
    const llvm::StringRef body =
        llvm::StringRef(java).substr(java.find(") {\n", name)).split("LIB$").first;
    std::vector<std::string> checks;
    for (const llvm::StringRef line : llvm::split(body, '\n')) {
      if (line.contains("Lengths.") || line.contains("Checks.") || line.contains("if (0 <"))
        checks.push_back(line.trim().str());
    }
    std::string found = binding::join(checks, " ");
    for (const std::string_view noise : {"Lengths.", "Checks.", "\"", ";"}) {
      for (std::size_t at = 0; (at = found.find(noise, at)) != std::string::npos;)
        found.erase(at, noise.size());
    }
    EXPECT_EQ(found, examples[i].checks) << examples[i].function;
  }
}

TEST(Demands, FollowFromWhatTheBodyCertainlyDoes) {
  expectChecks(
      {{"inline int f(const int* p) { return p[0] + p[2]; }", "require(p, 3L, p)"},
       {"inline void f(int* p, int k) { for (int i = 0; i < k; ++i) p[i] = 0; }",
        "require(p, k, p)"},
       {"inline void f(int* p, int k) { for (int i = 1; i <= k; i++) p[i] = 0; }",
        "if (0 < k) { require(p, k + 1L, p)"},
       {"inline void f(int* p, int k) { if (!p) return; for (int i = 0; i < k; ++i) p[i] = 0; }",
        "if (0 < presence(p)) { require(p, k, p)"},
       {"inline void f(int* p, int r, int c) {"
        "  for (int i = 0; i < r; ++i) for (int j = 0; j < c; ++j) p[i * c + j] = 0; }",
        "if (0 < r && 0 < c) { require(p, times(r, c), p)"},
       {"inline void f(int* p, unsigned k) { std::memset(p, 0, k * sizeof(int)); }",
        "require(p, unsigned(k), p)"},
       {"inline void f(void* p, long k) { auto* q = static_cast<short*>(p); q[k - 1] = 0; }",
        "requireBytes(p, times(k, 2L), p) requireBytesBefore(p, times(k, -2L) + 2L, p)"},
       {"inline void f(int* p, int k) { clear(p, 2 * k); }", "require(p, times(k, 2L), p)"},
       {"inline int f(const int* p, int k) { return std::accumulate(p, p + k, 0); }",
        "require(p, k, p)"},
       {"inline int f(const char* p) { return std::strlen(p); }",
        "require(p, 1L, p) terminated(p, p)"},
       {"inline void f(int* p, bool b) { if (b) *p = 1; }",
        "if (0 < (b ? 1 : 0)) { require(p, 1L, p)"}},
      "#include <cstring>\n#include <numeric>\n"
      "inline void clear(int* q, int m) { for (int i = 0; i != m; ++i) q[i] = 0; }\n");
}

TEST(Demands, AreNotMadeOfWhatMayNotHappen) {
  expectChecks(
      {{"inline int f(const int* p) { return ready() ? *p : 0; }", ""},
       {"inline int f(const int* p) { if (ready()) return 0; return *p; }", ""},
       {"inline int f(const int* p) { if (!p) p = other(); return *p; }", ""},
       {"inline int f(const int* p, int k) { k = k > 2 ? 2 : k; return p[k]; }", ""},
       {"inline int f(const int* p) { return sizeof(*p); }", ""},
       {"inline const int* f(const int* p) { return &p[0]; }", ""},
       {"inline int f(const int* p) { auto later = [=] { return *p; }; return sizeof later; }", ""},
       {"inline int f(const int* p, int k) { switch (k) { case 1: return *p; } return 0; }", ""},
       {"inline int f(const int* p, int k) { while (ready()) return 0; return p[k]; }", ""},
       {"inline int f(const int* p, int k) { return p[static_cast<unsigned char>(k)]; }", ""},
       {"inline int f(const int* p, int k) {"
        "  for (int i = 0; i < k; ++i) if (p[i] == 0) return i; return -1; }",
        "if (0 < k) { require(p, 1L, p)"},
       {"inline void f(int* p, int k) { for (int i = 0; i < k; i += 2) p[i] = 0; }",
        "if (0 < k) { require(p, 1L, p)"},
       {"inline int f(const int* p) { insist(p); return *p; }",
        "if (0 < presence(p)) { require(p, 1L, p)"},
       {"inline void f(int* values, int count) { *values = count; }",
        "require(values, 1L, values)"}},
      "bool ready(); const int* other(); void insist(const void*);\n");
}

TEST(Demands, AreGuessedOnlyWhereBothNamesAgree) {
  const std::string text = "terminated(text, text)";
  expectChecks(
      {{"void f(const void* data, unsigned long size);", "expectBytes(data, unsigned(size), data)"},
       {"void f(const char* key, int keyLength);", "expect(key, keyLength, key)"},
       {"void f(int num_values, const float* values);", "expect(values, num_values, values)"},
       {"void f(const short* samples, int size);", "expectEither(samples, size, samples)"},
       {"void f(const Point* points, int count);", "expect(points, count, points)"},
       {"void f(const float* a, const float* b, int n);", "expect(a, n, a) expect(b, n, b)"},
       {"void f(const char* text, double scale);", text},
       {"void f(const void*, int nBytes);", "expectBytes(arg0, nBytes, arg0)"},
       {"void f(const char* text, int count);", ""},
       {"void f(const char* path, unsigned long size);", ""},
       {"void f(const char* font, int font_size);", ""},
       {"void f(const float* colour, int size);", ""},
       {"void f(const Options* options, int count);", ""},
       {"void f(void* user_data, unsigned long size);", ""},
       {"void f(int* out, int n);", ""},
       {"void f(const char* begin, const char* end);", ""},
       {"void f(const unsigned char* in, unsigned char* out, int len);", ""},
       {"void* my_realloc(void* buffer, unsigned long size);", ""},
       {"int my_strncmp(const char* a, const char* str, unsigned long len);", ""}},
      "struct Point { int x; }; struct Options { int x; };\n");
}

TEST(Demands, ALengthRuleThatMakesNoSenseIsAnError) {
  const auto errorOf = [](const std::string& line) {
    return inputErrorOf([&] {
      generateFrom("void f(int* data, int size, float scale);", "[[rule]]\nmatch = 'f'\n" + line);
    });
  };
  EXPECT_THAT(errorOf("length = 'data'"), HasSubstr("is not a name, a colon and a length"));
  EXPECT_THAT(errorOf("length = 'data: sise'"), HasSubstr("'sise', and f has no such parameter"));
  EXPECT_THAT(errorOf("length = 'data: size / 2'"), HasSubstr("only parameters and numbers"));
  EXPECT_THAT(errorOf("length = 'data: scale'"), HasSubstr("'float' and no integer"));
  EXPECT_THAT(errorOf("length = 'size: 4'"), HasSubstr("is for a pointer to data"));
  EXPECT_THAT(errorOf("length = 'result: size'"), HasSubstr("that is 'void'"));
  EXPECT_THAT(errorOf("not-null = 'size'"), HasSubstr("cannot be null"));
  EXPECT_THAT(generateFrom("void f(int* data);", "[[rule]]\nmatch = 'f'\nlength = 'date: 4'")
                  .products.warnings,
              Contains(HasSubstr("has a parameter 'date'")));
}

}  // namespace
}  // namespace sunda::test
