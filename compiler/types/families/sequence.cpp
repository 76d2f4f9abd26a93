// A sequence has two kinds of member. Those that reach C++ are added first:
//
//     size()   get(i)   put(i, value)   push_back(value)   resize(size)   insert(place, value)
//
// The rest are Java that calls those, and each is there only if what it calls was built:
//
//     put(String... values)   new StringVector(String... values)   BytePointer[] get()
//
// A vector of vectors also repeats the inner one's members with one more index, as `get(i, j)`.

#include <map>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "types/common/indexed.hpp"
#include "types/common/primitive_elements.hpp"

namespace sunda::types {
namespace {

using binding::Method;
using cpp::code;
using cpp::kExtra;
using cpp::kSelf;
using java::callOwn;
using java::counter;
using java::Expr;
using java::Operator;
using java::variable;
using Kind = api::Type::Kind;
using Storage = Container::Storage;

constexpr cpp::Hole kFirst = cpp::argument(0);
constexpr java::Step kRequireLength{java::step::kElements, "requireLength"};

struct Shape {
  Storage storage;
  std::string suffix;
};

std::optional<Shape> shapeOf(const api::Record& record, const Declarations& declarations) {
  static const std::map<std::string, Shape> standard{
      {"std::vector", {Storage::Contiguous, "Vector"}},
      {"std::deque", {Storage::Blocks, "Deque"}},
      {"std::list", {Storage::Nodes, "List"}},
      {"std::array", {Storage::InPlace, "Array"}}};
  if (const auto found = standard.find(record.templateName); found != standard.end())
    return found->second;
  if (isDeclaredAs(record, config::Family::Vector, 1, declarations))
    return standard.at("std::vector");
  return std::nullopt;
}

bool isResizableByIndex(const std::optional<Shape>& shape) {
  return shape && (shape->storage == Storage::Contiguous || shape->storage == Storage::Blocks);
}

/// The members of one vector, deque, list or array.
class Sequence {
 public:
  explicit Sequence(const ClassBuilder& builder)
      : container_(builder, shapeOf(builder.record(), builder.context)->storage,
                   "container/sequence.hpp"),
        builder_(container_.builder),
        element_(builder.record().templateArguments.front()) {}

  void addMembers() {
    const api::Record& record = container_.record();
    make_ = container_.addDefaultConstructor();
    if (is(Storage::InPlace)) {
      container_.addAssignment("sunda::overwrite", /*mayHoldAddresses=*/true);
    } else {
      Callable sized{.expressions = {code("new {}({})", record.type.cpp, kFirst)}};
      container_.takeSize(sized, element_);
      container_.addConstructor(std::move(sized));
      const bool isPlainVector =
          record.templateName == "std::vector" && !element_.is(api::Primitive::Bool);
      container_.addAssignment(isPlainVector ? "sunda::assignVector" : "sunda::assign",
                               canHoldAddresses(&record));
    }
    addByIndex();
    const std::vector<MaybeSlot> pass = container_.addIterator({{.name = "get", .type = element_}});
    if (!is(Storage::InPlace)) addMutators();
    if (is(Storage::Nodes)) {
      addListReaders(pass);
    } else {
      addReaders(container_, element_, indexed_);
      addPairMembers();
      addGetOfAll();
      addDataView(container_, element_, indexed_.size);
    }
    addFillers();
  }

 private:
  [[nodiscard]] bool is(Storage storage) const { return container_.storage == storage; }

  /// A call of one of the runtime's functions that change a sequence.
  [[nodiscard]] cpp::Code changing(const char* function) const {
    return code("sunda::{}<{}>({}{}, {})", function, container_.cppStorage(), kSelf,
                cpp::kMoreArguments, kExtra);
  }

  /// The members that an enclosing sequence repeats with one more index.
  void addByIndex() {
    indexed_ = is(Storage::Nodes) ? Indexed{.size = container_.addSize()}
                                  : addIndexed(container_, element_, "sunda::at");
    if (is(Storage::InPlace)) return;
    clear_ = container_.addClear();
    Callable resize{
        .name = "resize",
        .expressions = {code("sunda::resize<{}, {}>({}, {}, {})", container_.cppStorage(),
                             cpp::spelling(element_), kSelf, kFirst, kExtra),
                        cpp::call("sunda::shrink", {kSelf, kFirst, kExtra})}};
    container_.takeSize(resize, element_);
    resize_ = container_.add(std::move(resize));
    if (!is(Storage::Nodes)) addNestedIndices();
  }

  /// If both this and its element are vectors or deques, an empty class for the element. Planning
  /// the element's members in it shows which there are, and gives the same thunks as its real
  /// class.
  [[nodiscard]] std::optional<binding::Class> innerClass() const {
    const bool isNested = element_.is(Kind::Record) &&
                          isResizableByIndex(shapeOf(container_.record(), builder_.context)) &&
                          isResizableByIndex(shapeOf(*element_.record, builder_.context));
    if (!isNested || !indexed_.get || !builder_.context.hasClass(element_.record))
      return std::nullopt;
    return binding::Class{.type = builder_.context.classOf(*element_.record),
                          .record = element_.record};
  }

  void addNestedIndices() {
    std::optional<binding::Class> inner = innerClass();
    if (!inner) return;
    Sequence rows(builder_.forClass(*inner));
    rows.addByIndex();
    // In JavaCPP's profile, an inner vector with no name is reached only through this one.
    if (!element_.mappedAlias.empty()) rows.addPairAccessors();
    for (const Method& each : inner->methods) {
      Method method{.name = each.name,
                    .result = each.result,
                    .parameters = each.parameters,
                    .needs = each.slots(),
                    .rank = each.rank};
      char index = 'j';
      for (binding::Parameter& parameter : method.parameters) {
        if (parameter.name.size() == 1) parameter.name = index++;
      }
      const Expr call = callOwn("get", {variable("i")}).call(each.name, method.arguments());
      method.parameters.insert(method.parameters.begin(),
                               {.type = java::Primitive::Long, .name = "i"});
      method.body = {java::forwarding(each.result, call)};
      if (each.result == inner->type) {
        method.result = container_.type();
        method.body = {call, java::returning(java::kThis)};
      }
      container_.addJava(std::move(method), {indexed_.get});
    }
  }

  void addGetOfAll() {
    if (!addNestedArrays()) addToArray(container_, element_, indexed_);
  }

  /// As in JavaCPP, inner vectors that have no name of their own come and go as Java arrays.
  /// Returns whether that gave a `get()`.
  bool addNestedArrays() {
    std::optional<binding::Class> inner = innerClass();
    if (!inner || !inner->record->aliases.empty()) return false;
    Sequence rows(builder_.forClass(*inner));
    rows.addByIndex();
    rows.addPushBack();
    inner->methods.clear();
    rows.addGetOfAll();
    rows.addFillers();
    const Expr row = callOwn("get", {counter()});
    bool hasGet = false;
    for (const Method& each : inner->methods) {
      if (each.name == "get") {
        hasGet = true;
        Method get = toArray(each.result.array(), row.call("get"));
        get.needs = each.needs;
        container_.addJava(std::move(get), {indexed_.size, indexed_.get});
      } else if (each.name == "put" && each.parameters.front().isVarargs) {
        Method put = putOfAll(each.parameters.front().type,
                              {resizeToValues(), forEachValue(row.call("put", {value()}))});
        put.needs = each.needs;
        addFiller(std::move(put), {resize_, indexed_.get});
      }
    }
    return hasGet;
  }

  void addPushBack() {
    pushBack_ = container_.addWriter(
        {.name = "push_back", .expressions = {changing("pushBack")}, .returnsThis = true},
        element_);
  }

  void addPop(const std::string& name, const char* function) {
    const Use use{.returns = element_.is(Kind::Pointer)
                                 ? std::optional(config::Returns::Independent)
                                 : std::nullopt};
    Converted<Result> result = builder_.result(element_, use);
    if (!result) return;
    // What it points at is kept by the container, but is not inside it.
    const bool isObject = element_.is(Kind::Record) && builder_.context.hasClass(element_.record);
    if (result->dependence == Dependence::Borrower ||
        (isObject && canHoldAddresses(element_.record)))
      result->dependence = Dependence::Keeper;
    container_.add({.name = name,
                    .expressions = {code("sunda::{}<{}>({}, {})", function, cpp::spelling(element_),
                                         kSelf, kExtra)},
                    .resultConversion = *result});
  }

  void addMutators() {
    addPushBack();
    addPop("pop_back", "popBack");
    if (is(Storage::Contiguous)) {
      Callable reserve{.name = "reserve",
                       .expressions = {cpp::call("sunda::reserve", {kSelf, kFirst, kExtra})}};
      container_.takeSize(reserve, element_);
      container_.add(std::move(reserve));
    } else {
      container_.addWriter(
          {.name = "push_front", .expressions = {changing("pushFront")}, .returnsThis = true},
          element_);
      addPop("pop_front", "popFront");
    }
    Callable insert{.name = "insert", .expressions = {changing("insertAt")}};
    container_.takeCursor(insert, "place");
    insert.parameters.push_back(parameter("value", element_));
    container_.keepElement(insert, 1);
    container_.addCursor(std::move(insert));
    Callable erase{.name = "erase", .expressions = {changing("eraseAt")}};
    container_.takeCursor(erase, "place");
    container_.addCursor(std::move(erase));
  }

  void addListReaders(const std::vector<MaybeSlot>& pass) {
    container_.addReader(
        {.name = "front", .expressions = {code("sunda::nonEmpty({}).front()", kSelf)}}, element_);
    container_.addReader({.name = "back", .expressions = {cpp::call("sunda::last", {kSelf})}},
                         element_);
    addBulkRead(container_, element_, indexed_.size);
    container_.addPassByCursor(element_, pass);
  }

  // A filler is a `put` that replaces all the elements, mostly with those of the array `values`.

  static Expr values() { return variable("values"); }
  static Expr value() { return values()[counter()]; }
  static Expr resizeToValues() { return callOwn("resize", {values().field("length")}); }
  static java::Statement forEachValue(const java::Statement& statement) {
    return java::forEachIndex(values(), {statement});
  }

  [[nodiscard]] Method putOfAll(const java::Type& element, java::Block body) const {
    body.push_back(java::returning(java::kThis));
    return {.name = "put",
            .result = container_.type(),
            .parameters = {{.type = element.array(), .name = "values", .isVarargs = true}},
            .body = std::move(body)};
  }

  /// Also adds the constructor that starts with it.
  void addFiller(Method put, const std::vector<MaybeSlot>& called, bool hasConstructor = true) {
    Method constructor{.kind = Method::Kind::Constructor,
                       .parameters = put.parameters,
                       .delegation = java::callConstructor(java::kThis, {}),
                       .body = {callOwn("put", put.arguments())},
                       .needs = put.needs};
    container_.addJava(std::move(put), called);
    if (!hasConstructor || !make_) return;
    constructor.needs.push_back(*make_);
    container_.addJava(std::move(constructor), called);
  }

  /// The filler from an array, and the one from a single element.
  void addFillersOf(const java::Type& element, const java::Block& body,
                    const std::vector<MaybeSlot>& called) {
    addFiller(putOfAll(element, body), called);
    if (is(Storage::InPlace)) return;
    const Expr array(java::node::ArrayOf{element}, {variable("value")});
    // `new X(3)` is three elements.
    const bool looksLikeSize = element == java::Primitive::Int || element == java::Primitive::Long;
    addFiller({.name = "put",
               .result = container_.type(),
               .parameters = {{.type = element, .name = "value"}},
               .body = {java::returning(callOwn("put", {array}))}},
              called, !looksLikeSize);
  }

  /// Each signature is offered in several ways, best first, and the first that builds has it.
  void addFillers() {
    const Converted<Argument> argument = elementArgument(element_, builder_);
    if (!argument) return;
    const std::optional<Expr> inBulk = bulkWrite(container_, element_, values());
    const Expr assignOne = callOwn("put", {counter(), value()});
    const Expr pushOne = callOwn("push_back", {value()});
    for (const ArgumentMapping& mapping : argument->mappings) {
      const java::Type& type = mapping.type;
      if (mapping.isAlternative || mapping.isAddition || type.is<java::Array>()) continue;
      if (is(Storage::InPlace)) {
        const Expr check = kRequireLength(values().field("length"), callOwn("size"));
        addFillersOf(type, {check, inBulk ? *inBulk : forEachValue(assignOne)},
                     {indexed_.size, indexed_.put});
        continue;
      }
      if (inBulk) addFillersOf(type, {resizeToValues(), *inBulk}, {resize_});
      // Assigning in place keeps the views of the elements alive.
      const Expr isKept = java::binary(counter(), Operator::Less, variable("kept"));
      addFillersOf(type,
                   {java::declare(java::Primitive::Long, "kept", callOwn("size")),
                    forEachValue(java::branch(isKept, {assignOne}, {pushOne})), resizeToValues()},
                   {indexed_.size, indexed_.put, pushBack_, resize_});
      addFillersOf(type, {callOwn("clear"), forEachValue(pushOne)}, {clear_, pushBack_});
    }
  }

  /// For a sequence of pairs: `first(i)`, `second(i, value)` and so on. Returns the setters.
  std::vector<MaybeSlot> addPairAccessors() {
    const std::vector<api::Type> parts = partsOfPair(element_);
    std::vector<MaybeSlot> setters;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const std::string name = i == 0 ? "first" : "second";
      const cpp::Code place = code("sunda::at({}, {}).{}", kSelf, kFirst, name);
      container_.addReader(
          {.name = name, .parameters = {parameter("i", sizeType())}, .expressions = {place}},
          parts[i]);
      setters.push_back(addSetter(container_, name, parts[i], place));
    }
    return setters;
  }

  /// Those, and a filler from two arrays.
  void addPairMembers() {
    const std::vector<api::Type> parts = partsOfPair(element_);
    if (parts.empty() || is(Storage::InPlace)) return;
    std::vector<MaybeSlot> called{resize_};
    binding::append(called, addPairAccessors());
    const Converted<Argument> firsts = elementArgument(parts[0], builder_);
    const Converted<Argument> seconds = elementArgument(parts[1], builder_);
    if (!firsts || !seconds) return;
    for (const ArgumentMapping& first : firsts->mappings) {
      for (const ArgumentMapping& second : seconds->mappings) {
        if (!first.isAlternative && !second.isAlternative)
          addFiller(putOfPairs(first.type, second.type), called);
      }
    }
  }

  [[nodiscard]] Method putOfPairs(const java::Type& first, const java::Type& second) const {
    const auto isLess = [](const Expr& a, const Expr& b) {
      return java::binary(a, Operator::Less, b);
    };
    const Expr firsts = variable("firsts").field("length");
    const Expr seconds = variable("seconds").field("length");
    return {
        .name = "put",
        .result = container_.type(),
        .parameters = {{.type = first.array(), .name = "firsts"},
                       {.type = second.array(), .name = "seconds"}},
        .body = {callOwn("resize", {java::conditional(isLess(firsts, seconds), firsts, seconds)}),
                 java::countWhile(java::binary(isLess(counter(), firsts), Operator::And,
                                               isLess(counter(), seconds)),
                                  {callOwn("first", {counter(), variable("firsts")[counter()]}),
                                   callOwn("second", {counter(), variable("seconds")[counter()]})}),
                 java::returning(java::kThis)}};
  }

  Container container_;
  ClassBuilder& builder_;
  api::Type element_;
  Indexed indexed_;
  MaybeSlot make_;
  MaybeSlot clear_;
  MaybeSlot resize_;
  MaybeSlot pushBack_;
};

/// `vector`, `deque`, `list` and `array`, and a library's own vectors.
class SequenceFamily final : public Family {
  bool claims(const api::Record& record, const Declarations& declarations) const override {
    return shapeOf(record, declarations).has_value();
  }
  [[nodiscard]] bool hasClass(const api::Record&) const override { return true; }
  std::vector<api::Type> elements(const api::Record& record, const Declarations&) const override {
    return leadingArguments(record, 1);
  }

  std::string name(const api::Record& record, const Declarations& declarations) const override {
    std::string name =
        containerName(record, 1, shapeOf(record, declarations)->suffix, declarations);
    for (std::size_t i = 1; i < record.significantArguments; ++i) {
      if (record.templateArguments[i].is(Kind::Constant))
        name += declarations.namePart(record.templateArguments[i]);
    }
    return name;
  }

  void addMembers(ClassBuilder& builder) const override { Sequence(builder).addMembers(); }
};

const Registration<SequenceFamily> registration("sequence");

}  // namespace
}  // namespace sunda::types
