#include "plan/members/length_guesses.hpp"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace sunda::plan {
namespace {

using api::Function;
using api::Parameter;
using llvm::StringRef;
using Kind = api::Type::Kind;
using Reading = api::Factor::Reading;
using Unit = api::Extent::Unit;

// Each list is of words in lower case, with spaces between.
constexpr StringRef kCounts =
    "size sz len length count n num bytes nbytes nbyte numbytes bytecount nmemb nitems nelem "
    "numelements elementcount bufsize bufsiz buflen buffersize bufferlength datasize datalen";
constexpr StringRef kCountSuffixes = "size sz len length count cnt bytes";
constexpr StringRef kCountPrefixes = "n num numof numberof nb cb";
constexpr StringRef kBuffers =
    "data buf buff buffer bytes array arr src source dst dest destination in input out output "
    "block mem memory payload blob";
/// Names of bytes or text that come with their length.
constexpr StringRef kContents = "key value msg message packet frame str string s text xml json";
/// A pointer with such a word is only passed on, and the size beside it is another thing's.
constexpr StringRef kHandles = "user ctx context opaque handle self hint";
/// In such a function's name, a length is a wish or an upper limit.
constexpr StringRef kResizers =
    "alloc resize grow reserve mmap remap pad trunc strn wcsn ncmp ncase nicmp ncpy ncat ndup nlen";

bool isIn(StringRef word, StringRef list) {
  return llvm::is_contained(llvm::split(list, ' '), word);
}

bool mentionsAny(StringRef text, StringRef list, char separator = ' ') {
  return llvm::any_of(llvm::split(list, separator),
                      [&](StringRef word) { return text.contains_insensitive(word); });
}

/// `pSrcData` is {src, data}.
std::vector<std::string> wordsOf(StringRef name) {
  std::vector<std::string> words;
  const std::string snake = llvm::convertToSnakeFromCamelCase(name);
  for (const StringRef word : llvm::split(snake, '_')) {
    if (!word.empty()) words.push_back(word.str());
  }
  if (words.size() > 1 && isIn(words.front(), "p pp z lp")) words.erase(words.begin());
  if (words.size() > 1 && words.back() == "ptr") words.pop_back();
  return words;
}

std::string flattened(StringRef name) { return llvm::join(wordsOf(name), ""); }

bool isPlural(StringRef word) {
  return word.size() > 2 && word.ends_with("s") && !word.ends_with("ss") &&
         !isIn(word,
               "status bias axis pos res dims options opts params settings flags bounds stats");
}

bool isCount(const api::Type& type) {
  using enum api::Primitive;
  return type.is(Kind::Primitive) &&
         llvm::is_contained({Int16, Int32, Int64, CLong, SizeT}, type.primitive);
}

/// `keyLength` or `nKey` for `key`, and `point_count` for `points`.
bool isNamedAfter(const Parameter& count, const Parameter& pointer) {
  std::vector<std::string> words = wordsOf(pointer.name);
  if (words.empty()) return false;
  std::vector<std::string> stems{llvm::join(words, "")};
  if (isPlural(words.back())) stems.push_back(StringRef(stems.front()).drop_back().str());
  if (words.size() > 1 && isIn(words.back(), "data buf buffer bytes"))
    stems.push_back(llvm::join(llvm::drop_end(words), ""));
  const std::string name = flattened(count.name);
  return name == "argc" ? stems.front() == "argv" : llvm::any_of(stems, [&](StringRef stem) {
    StringRef suffix = name;
    StringRef prefix = name;
    return (suffix.consume_front(stem) && isIn(suffix, kCountSuffixes)) ||
           (prefix.consume_back(stem) && isIn(prefix, kCountPrefixes));
  });
}

class Guess {
 public:
  Guess(const Function& function, std::size_t position)
      : function_(function),
        position_(position),
        pointer_(function.parameters[position]),
        element_(pointer_.type.target()),
        words_(wordsOf(pointer_.name)) {
    // It can be nothing but data.
    if (words_.empty() && element_.isConst && element_.is(Kind::Void)) words_ = {"data"};
  }

  [[nodiscard]] std::optional<api::Extent> extent() const {
    if (!mayBeArray()) return std::nullopt;
    const Parameter* next = countAt(1);
    const Parameter* previous = countAt(-1);
    if (next != nullptr && fitsOwnCount(*next)) return extentOf({next});
    if (previous != nullptr && fitsOwnCount(*previous)) return extentOf({previous});
    if (const Parameter* second = countAt(2); next != nullptr && second != nullptr) {
      if (isGrid(*next, *second) || isRecordsOfBytes(*next, *second))
        return extentOf({next, second});
    }
    if (next != nullptr && fitsPlainCount(*next) && (!isAfterUncounted() || isOneOfPair(-1)))
      return extentOf({next});
    const Parameter* shared = isOneOfPair(1) ? countAt(2) : nullptr;
    return shared != nullptr && fitsPlainCount(*shared) ? extentOf({shared}) : std::nullopt;
  }

 private:
  [[nodiscard]] const Parameter* at(int distance) const {
    const std::size_t position = position_ + distance;
    return position < function_.parameters.size() ? &function_.parameters[position] : nullptr;
  }
  [[nodiscard]] const Parameter* countAt(int distance) const {
    return at(distance) != nullptr && isCount(at(distance)->type) ? at(distance) : nullptr;
  }
  [[nodiscard]] bool isText() const {
    using enum api::Primitive;
    return element_.isConst && (element_.is(Char) || element_.is(WChar) || element_.is(Char16));
  }
  [[nodiscard]] bool isBytes() const { return element_.is(Kind::Void) || element_.size == 1; }
  [[nodiscard]] bool isBuffer() const { return isIn(words_.back(), kBuffers); }

  [[nodiscard]] bool mayBeArray() const {
    if (words_.empty() || mentionsAny(pointer_.name, kHandles) ||
        mentionsAny(function_.name, kResizers)) {
      return false;
    }
    if (element_.is(Kind::Record)) {
      return element_.record->isComplete && !element_.record->isPolymorphic &&
             !element_.record->isStandard && !element_.record->name.ends_with('s');
    }
    return element_.is(Kind::Primitive) || element_.is(Kind::Void) || element_.is(Kind::Pointer) ||
           element_.is(Kind::Enum);
  }

  /// `file_size` is not the length of the name `file`, and nor is `image_size` a number of images.
  [[nodiscard]] bool fitsOwnCount(const Parameter& count) const {
    if (!isNamedAfter(count, pointer_)) return false;
    if (element_.is(Kind::Record))
      return isPlural(words_.back()) && !mentionsAny(count.name, "size len");
    if (isBuffer() || isIn(words_.back(), kContents) || mentionsAny(count.name, "len")) return true;
    if (isText() || element_.is(Kind::Void)) return false;
    // `block_size` is that of each of the `blocks`.
    return !isPlural(words_.back()) || !mentionsAny(count.name, "size") ||
           StringRef(flattened(count.name)).starts_with(flattened(pointer_.name));
  }

  [[nodiscard]] bool fitsPlainCount(const Parameter& count) const {
    const std::string name = flattened(count.name);
    if (!isIn(name, kCounts)) return false;
    // A string's `copy(dest, count, pos)` stops at its own end.
    if (function_.name == "copy" && at(2) != nullptr && at(2)->name == "pos") return false;
    // Text may end at a zero before the length that it is given.
    if (isText() && mentionsAny(function_.comment, "at most,up to,max,no more than", ','))
      return false;
    const bool isNumberOf = isIn(name, "n num count");
    if (element_.is(Kind::Record) || element_.is(Kind::Pointer))
      return isPlural(words_.back()) && (isNumberOf || count.type.is(api::Primitive::SizeT));
    const bool hasContents = isIn(words_.back(), kContents) && element_.isConst && !isNumberOf;
    if (isText()) return isBuffer() || (hasContents && (count.type.isUnsigned || name == "len"));
    if (element_.is(Kind::Void))
      return hasContents || (isBuffer() && (element_.isConst || !isNumberOf));
    // `nth(int* out, int n)` writes one.
    if (isIn(words_.back(), "out output") && name == "n") return false;
    const bool isSymbol = pointer_.name.size() == 1 && (element_.isConst || count.type.isUnsigned);
    return isBuffer() || isPlural(words_.back()) || isSymbol || (isBytes() && hasContents);
  }

  /// In `hash(const char* in, char* out, size_t length)`, the length may be either's.
  [[nodiscard]] bool isAfterUncounted() const {
    const Parameter* previous = at(-1);
    if (previous == nullptr || !previous->type.is(Kind::Pointer)) return false;
    const api::Type& other = previous->type.target();
    if (other.is(Kind::Function)) return true;
    if (!other.is(Kind::Primitive) && !other.is(Kind::Void)) return false;
    return !element_.isConst || !isIn(words_.back(), "data buf buffer bytes");
  }

  /// Whether it and its neighbour are two operands of one length.
  [[nodiscard]] bool isOneOfPair(int distance) const {
    const Parameter* other = at(distance);
    if (other == nullptr || !other->type.is(Kind::Pointer) || isText() ||
        other->type.target().cpp != element_.cpp) {
      return false;
    }
    const auto [first, second] = std::minmax({flattened(pointer_.name), flattened(other->name)});
    const std::string pair = first + "," + second;
    return isIn(pair, "a,b x,y") ||
           (isIn(pair, "dst,src dest,src") && mentionsAny(function_.name, "copy cpy move"));
  }

  [[nodiscard]] bool isGrid(const Parameter& first, const Parameter& second) const {
    return element_.is(Kind::Primitive) && !isBytes() &&
           isIn(words_.back(), "data values matrix") &&
           isIn(flattened(first.name) + "," + flattened(second.name), "rows,cols rows,columns");
  }

  /// As in `fread`.
  [[nodiscard]] bool isRecordsOfBytes(const Parameter& first, const Parameter& second) const {
    return element_.is(Kind::Void) && isIn(flattened(first.name) + "," + flattened(second.name),
                                           "size,nmemb nmemb,size size,nitems");
  }

  [[nodiscard]] std::optional<api::Extent> extentOf(
      const std::vector<const Parameter*>& counts) const {
    // Many libraries take -1 for "up to a zero".
    const bool mayBeSentinel = isText() || counts.front()->hasDefault ||
                               mentionsAny(function_.comment, "-1 negative terminated");
    std::vector<api::Factor> factors;
    for (const Parameter* count : counts) {
      const bool isUnsigned = count->type.isUnsigned && !mayBeSentinel;
      factors.push_back(
          {count->demands.position, isUnsigned ? Reading::Unsigned : Reading::Signed});
    }
    const std::string& name = counts.front()->name;
    Unit unit = Unit::Elements;
    if (!isBytes() && counts.size() == 1 &&
        (mentionsAny(name, "siz sz") ||
         (mentionsAny(name, "len") && mentionsAny(function_.comment, "byte")))) {
      unit = Unit::Either;
    }
    if (element_.is(Kind::Void) || mentionsAny(name, "byte") || name.starts_with("cb"))
      unit = Unit::Bytes;
    return api::Extent{.amount = {{factors, 1}},
                       .unit = unit,
                       .evidence = api::Evidence::Guess,
                       .mayBeNull = true};
  }

  const Function& function_;
  std::size_t position_;
  const Parameter& pointer_;
  const api::Type& element_;
  std::vector<std::string> words_;
};

/// A public method with this name and so many parameters, here or in a base.
const Function* methodOf(const api::Record& record, StringRef name, std::size_t parameters) {
  for (const Function& function : record.functions) {
    if (function.kind == Function::Kind::Method && function.access == api::Access::Public &&
        function.name == name && function.parameters.size() == parameters) {
      return &function;
    }
  }
  for (const api::Base& base : record.bases) {
    if (const Function* inherited = methodOf(*base.record, name, parameters)) return inherited;
  }
  return nullptr;
}

}  // namespace

std::optional<api::Extent> guessLength(const Function& function, std::size_t pointer) {
  return Guess(function, pointer).extent();
}

std::optional<api::Extent> guessResultLength(const Function& function) {
  const api::Type& element = function.result.target();
  std::optional<api::Extent> extent;
  for (const Parameter& parameter : function.parameters) {
    const api::Type& type = parameter.type;
    if (!type.isIndirect() || !type.target().is(Kind::Primitive) || type.target().isConst) continue;
    std::vector<std::string> words = wordsOf(parameter.name);
    std::erase(words, "out");
    const std::string name = llvm::join(words, "");
    // To take bytes for elements would read past the end.
    const bool counts = isIn(name, "count n num len length") ||
                        (element.size == 1 && isIn(name, "size bytes nbytes"));
    // Any other that C++ writes to may be what the count is of.
    if (!counts || !isCount(type.target()) || extent) return std::nullopt;
    extent = {.amount = {{{api::Factor{parameter.demands.position, Reading::Written}}, 1}},
              .evidence = api::Evidence::Guess};
  }
  return element.size > 1 && mentionsAny(function.comment, "byte") ? std::nullopt : extent;
}

bool mayHaveLength(const Function& function, std::size_t pointer) {
  const Parameter& text = function.parameters[pointer];
  return std::ranges::any_of(function.parameters, [&](const Parameter& other) {
    const std::string name = flattened(other.name);
    if (&other == &text) return isIn(name, "end last");
    if (other.type.cpp == text.type.cpp) return name.empty() || mentionsAny(name, "end last");
    return isCount(other.type.isIndirect() ? other.type.target() : other.type) &&
           (name.size() <= 1 || name.starts_with('n') || name.starts_with("cb") ||
            mentionsAny(name, "siz sz len count cnt byte max limit end width"));
  });
}

const Function* guessSizeMethod(const Function& function) {
  if (function.kind != Function::Kind::Method || function.isVirtual ||
      (function.name != "data" && function.operatorSymbol != "[]")) {
    return nullptr;
  }
  const Function* size = methodOf(*function.parent, "size", 0);
  const Function* data = methodOf(*function.parent, "data", 0);
  const Function* subscript = methodOf(*function.parent, "operator[]", 1);
  if (size == nullptr || data == nullptr || subscript == nullptr || !size->isConst ||
      !isCount(size->result) || !data->result.is(Kind::Pointer)) {
    return nullptr;
  }
  if (function.name == "data") data = &function;
  if (function.name != "data") subscript = &function;
  const bool isAlike = data->parameters.empty() && data->result.is(Kind::Pointer) &&
                       subscript->parameters.size() == 1 &&
                       isCount(subscript->parameters[0].type) &&
                       subscript->result.value().cpp == data->result.target().cpp;
  // A string's zero is an element too.
  return isAlike && !data->result.target().is(api::Primitive::Char) ? size : nullptr;
}

const Function* guessCountMethod(const Function& function) {
  if (function.kind != Function::Kind::Method || function.parameters.empty() ||
      function.parameters[0].name != "index" || !isCount(function.parameters[0].type)) {
    return nullptr;
  }
  StringRef list = function.name;
  const bool isSetter = list.consume_front("set_");
  if (isSetter != (function.parameters.size() > 1)) return nullptr;
  if (!isSetter) list.consume_front("mutable_");
  const Function* count = methodOf(*function.parent, list.str() + "_size", 0);
  // Where nothing appends, a setter may be what makes the list longer.
  const auto appends = [&](const Function& each) { return each.name == "add_" + list.str(); };
  const bool isList = count != nullptr && count->isConst && isCount(count->result) &&
                      std::ranges::any_of(function.parent->functions, appends);
  return isList ? count : nullptr;
}

}  // namespace sunda::plan
