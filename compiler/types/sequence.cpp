#include <fmt/format.h>

#include <map>

#include "binding/text.hpp"
#include "types/families.hpp"
#include "types/indexed.hpp"
#include "types/primitive_elements.hpp"

namespace sunda::types {
namespace {

using binding::Method;
using Kind = api::Type::Kind;
using Storage = Container::Storage;

struct Shape {
  Storage storage;
  std::string suffix;
};

std::optional<Shape> shapeOf(const api::Record& record, Context& context) {
  static const std::map<std::string, Shape> standard{{"std::vector", {Storage::Contiguous, "Vector"}},
                                                     {"std::deque", {Storage::Blocks, "Deque"}},
                                                     {"std::list", {Storage::Nodes, "List"}},
                                                     {"std::array", {Storage::InPlace, "Array"}}};
  if (const auto found = standard.find(record.templateName); found != standard.end()) return found->second;
  if (isDeclaredAs(record, config::Family::Vector, 1, context)) return standard.at("std::vector");
  return std::nullopt;
}

bool isResizableByIndex(const std::optional<Shape>& shape) {
  return shape && (shape->storage == Storage::Contiguous || shape->storage == Storage::Blocks);
}

std::vector<std::string> eachValue(const std::string& statement) {
  return {"for (int i = 0; i < values.length; i++) {", "  " + statement, "}"};
}

std::vector<std::string> joined(std::initializer_list<std::vector<std::string>> parts) {
  std::vector<std::string> lines;
  for (const auto& part : parts) lines.insert(lines.end(), part.begin(), part.end());
  return lines;
}

/// The members of one vector, deque, list or array.
class Sequence {
 public:
  Sequence(binding::Class& owner, Context& context)
      : container_(owner, shapeOf(*owner.record, context)->storage, "sequence.hpp", context),
        context_(context),
        element_(owner.record->templateArguments.front()) {}

  void addMembers() {
    const std::string& cpp = container_.record().type.cpp;
    make_ = container_.addConstructor({.expressions = {"new " + cpp + "()"}});
    const bool isStandardVector = container_.record().templateName == "std::vector";
    if (is(Storage::InPlace)) {
      addArrayAssignment();
    } else {
      Callable sized{.expressions = {"new " + cpp + "($0)"}};
      container_.takeSize(sized, element_);
      container_.addConstructor(std::move(sized));
      container_.addAssignment(isStandardVector && !element_.is(api::Primitive::Bool) ? "assignVector" : "assign");
    }
    addByIndex();
    const std::vector<MaybeSlot> pass = container_.addIterator({{.name = "get", .type = element_}});
    if (!is(Storage::InPlace)) addMutators();
    if (is(Storage::Nodes)) {
      addListReaders(pass);
    } else {
      addReaders(container_, element_, indexed_);
      addPairMembers();
      if (!addNestedArrays()) addToArray(container_, element_, indexed_);
      addDataView(container_, element_, indexed_.size);
    }
    addFillers();
  }

 private:
  [[nodiscard]] bool is(Storage storage) const { return container_.storage() == storage; }
  [[nodiscard]] std::string marker() const { return container_.owner().marker(); }

  void addArrayAssignment() {
    container_.add({.name = "put",
                    .parameters = {parameter("other", constReferenceTo(container_.record().type))},
                    .expressions = {"sunda::overwrite($self, $0, $extra)"},
                    .returnsThis = true,
                    .after = {"`Lifetimes`.adopt(LIB$, this, other);"}});
  }

  /// The members that an enclosing sequence repeats with one more index.
  void addByIndex() {
    indexed_ =
        is(Storage::Nodes) ? Indexed{.size = container_.addSize()} : addIndexed(container_, element_, "sunda::at");
    if (is(Storage::InPlace)) return;
    clear_ = container_.addClear();
    Callable resize{.name = "resize",
                    .expressions = {"sunda::resize<$storage, " + spelling(element_) + ">($self, $0, $extra)",
                                    "sunda::shrink($self, $0, $extra)"}};
    container_.takeSize(resize, element_);
    resize_ = container_.add(std::move(resize));
    if (!is(Storage::Nodes)) addNestedIndices();
  }

  /// The element's record, if both it and this are vectors or deques.
  [[nodiscard]] const api::Record* inner() const {
    const bool isNested = element_.is(Kind::Record) && isResizableByIndex(shapeOf(container_.record(), context_)) &&
                          isResizableByIndex(shapeOf(*element_.record, context_));
    return isNested && indexed_.get ? element_.record : nullptr;
  }

  void addNestedIndices() {
    if (inner() == nullptr) return;
    // The inner class may not be planned yet, so plan those members on a stand-in, whose thunks are the same.
    const binding::Class& real = context_.classOf(*inner());
    binding::Class standIn{.package = real.package, .name = real.name, .record = real.record};
    Sequence(standIn, context_).addByIndex();
    for (const Method& each : standIn.methods) {
      Method method{.name = each.name, .result = each.result, .parameters = each.parameters, .rank = each.rank};
      std::vector<std::string> arguments;
      char index = 'j';
      for (binding::Parameter& parameter : method.parameters) {
        if (parameter.name.size() == 1) parameter.name = index++;
        arguments.push_back(parameter.name);
      }
      method.parameters.insert(method.parameters.begin(), {.type = "long", .name = "i"});
      const std::string call = fmt::format("get(i).{}({});", each.name, binding::join(arguments));
      if (each.name == "put") {
        method.result = marker();
        method.body = {call, "return this;"};
      } else {
        method.body = {each.result == "void" ? call : "return " + call};
      }
      method.needs = binding::slotsIn(each.body);
      method.needs.insert(method.needs.end(), each.needs.begin(), each.needs.end());
      container_.addJava(std::move(method), {indexed_.get});
    }
  }

  /// As in JavaCPP, inner vectors that have no name of their own come and go as Java arrays.
  bool addNestedArrays() {
    if (inner() == nullptr || !inner()->aliases.empty()) return false;
    const binding::Class& real = context_.classOf(*inner());
    binding::Class standIn{.package = real.package, .name = real.name, .record = real.record};
    Sequence rows(standIn, context_);
    rows.addByIndex();
    rows.addPushBack();
    const std::size_t first = standIn.methods.size();
    if (!rows.addNestedArrays()) addToArray(rows.container_, rows.element_, rows.indexed_);
    rows.addFillers();
    bool hasGet = false;
    for (std::size_t i = first; i < standIn.methods.size(); ++i) {
      const Method& each = standIn.methods[i];
      Method method{.name = each.name, .needs = each.needs, .rank = each.rank};
      if (each.name == "get") {
        hasGet = true;
        const std::size_t brackets = each.result.find('[');
        method.result = each.result + "[]";
        method.body = joined({{fmt::format("{} values = new {}[`Elements`.length(size())]{};", method.result,
                                           each.result.substr(0, brackets), each.result.substr(brackets))},
                              eachValue("values[i] = get(i).get();"),
                              {"return values;"}});
        container_.addJava(std::move(method), {indexed_.size, indexed_.get});
      } else if (each.name == "put" && each.parameters.front().isVarargs) {
        method.result = marker();
        method.parameters = {{.type = each.parameters.front().type + "[]", .name = "values", .isVarargs = true}};
        method.body = joined({{"resize(values.length);"}, eachValue("get(i).put(values[i]);"), {"return this;"}});
        addFiller(std::move(method), {resize_, indexed_.get});
      }
    }
    return hasGet;
  }

  void addPushBack() {
    pushBack_ = container_.addWriter(
        {.name = "push_back", .expressions = {"sunda::pushBack<$storage>($self, $0, $extra)"}, .returnsThis = true},
        element_);
  }

  void addPop(const std::string& name, const std::string& function) {
    Callable pop{.name = name,
                 .expressions = {fmt::format("sunda::{}<{}>($self, $extra)", function, spelling(element_))}};
    try {
      const Use use{.returns = element_.is(Kind::Pointer) ? std::optional(config::Returns::Independent) : std::nullopt};
      pop.resultConversion = resultFor(element_, use, context_);
    } catch (const Unsupported&) {
      return;
    }
    // What it points at is kept by the container, but is not inside it.
    if (pop.resultConversion->link == Result::Link::Borrower) pop.resultConversion->link = Result::Link::Keeper;
    container_.add(std::move(pop));
  }

  void addMutators() {
    addPushBack();
    addPop("pop_back", "popBack");
    if (is(Storage::Contiguous)) {
      Callable reserve{.name = "reserve", .expressions = {"sunda::reserve($self, $0, $extra)"}};
      container_.takeSize(reserve, element_);
      container_.add(std::move(reserve));
    } else {
      container_.addWriter(
          {.name = "push_front", .expressions = {"sunda::pushFront<$storage>($self, $0, $extra)"}, .returnsThis = true},
          element_);
      addPop("pop_front", "popFront");
    }
    Callable insert{.name = "insert", .expressions = {"sunda::insertAt<$storage>($self, $0, $1, $extra)"}};
    container_.takeCursor(insert, "place");
    insert.parameters.push_back(parameter("value", element_));
    container_.keepElement(insert, 1);
    container_.addCursor(std::move(insert));
    Callable erase{.name = "erase", .expressions = {"sunda::eraseAt<$storage>($self, $0, $extra)"}};
    container_.takeCursor(erase, "place");
    container_.addCursor(std::move(erase));
  }

  void addListReaders(const std::vector<MaybeSlot>& pass) {
    container_.addReader({.name = "front", .expressions = {"sunda::nonEmpty($self).front()"}}, element_);
    container_.addReader({.name = "back", .expressions = {"sunda::last($self)"}}, element_);
    addBulkRead(container_, element_, indexed_.size);
    const auto result = elementResult(element_, context_);
    if (!result) return;
    addIterable(container_.owner(), result->forms[0].type,
                container_.passByCursor(container_.iteratorMarker() + "::get"), pass);
    container_.addToString("[]", pass);
  }

  /// A `put` that replaces all the elements, and the constructor that starts with it.
  void addFiller(Method put, const std::vector<MaybeSlot>& needs, bool hasConstructor = true) {
    std::vector<std::string> arguments;
    for (const binding::Parameter& parameter : put.parameters) arguments.push_back(parameter.name);
    Method constructor{.kind = Method::Kind::Constructor,
                       .parameters = put.parameters,
                       .body = {"this();", "put(" + binding::join(arguments) + ");"},
                       .needs = put.needs,
                       .rank = put.rank};
    container_.addJava(std::move(put), needs);
    if (!hasConstructor || !make_) return;
    constructor.needs.push_back(*make_);
    container_.addJava(std::move(constructor), needs);
  }

  void addFillers() {
    const auto argument = elementArgument(element_, context_);
    if (!argument) return;
    const auto inBulk = bulkWrite(container_, element_);
    for (const ArgumentForm& form : argument->forms) {
      if (form.isAlternative || form.isAddition || form.type.ends_with("[]")) continue;
      const auto add = [&](const std::vector<std::string>& body, const std::vector<MaybeSlot>& needs) {
        addFiller({.name = "put",
                   .result = marker(),
                   .parameters = {{.type = form.type + "[]", .name = "values", .isVarargs = true}},
                   .body = joined({body, {"return this;"}})},
                  needs);
        if (is(Storage::InPlace)) return;
        // `new X(3)` is three elements.
        addFiller({.name = "put",
                   .result = marker(),
                   .parameters = {{.type = form.type, .name = "value"}},
                   .body = {fmt::format("return put(new {}[] {{value}});", form.type)}},
                  needs, form.type != "int" && form.type != "long");
      };
      if (is(Storage::InPlace)) {
        const std::string check = "`Elements`.requireLength(values.length, size());";
        add(inBulk ? std::vector{check, *inBulk} : joined({{check}, eachValue("put(i, values[i]);")}),
            {indexed_.size, indexed_.put});
      } else {
        if (inBulk) add({"resize(values.length);", *inBulk}, {resize_});
        // Assigning in place keeps views alive. The second stands by for elements that cannot be assigned.
        add({"long kept = size();", "for (int i = 0; i < values.length; i++) {", "  if (i < kept) {",
             "    put(i, values[i]);", "  } else {", "    push_back(values[i]);", "  }", "}", "resize(values.length);"},
            {indexed_.size, indexed_.put, pushBack_, resize_});
        add(joined({{"clear();"}, eachValue("push_back(values[i]);")}), {clear_, pushBack_});
      }
    }
  }

  void addPairMembers() {
    const std::vector<api::Type> parts = partsOfPair(element_);
    if (parts.empty() || is(Storage::InPlace)) return;
    std::vector<MaybeSlot> needs{resize_};
    for (const std::size_t i : {0, 1}) {
      const std::string name = i == 0 ? "first" : "second";
      const std::string place = "sunda::at($self, $0)." + name;
      container_.addReader({.name = name, .parameters = {parameter("i", sizeType())}, .expressions = {place}},
                           parts[i]);
      needs.push_back(addSetter(container_, name, parts[i], place));
    }
    const auto firsts = elementArgument(parts[0], context_);
    const auto seconds = elementArgument(parts[1], context_);
    if (!firsts || !seconds) return;
    for (const ArgumentForm& first : firsts->forms) {
      for (const ArgumentForm& second : seconds->forms) {
        if (first.isAlternative || second.isAlternative) continue;
        addFiller({.name = "put",
                   .result = marker(),
                   .parameters = {{.type = first.type + "[]", .name = "firsts"},
                                  {.type = second.type + "[]", .name = "seconds"}},
                   .body = {"resize(firsts.length < seconds.length ? firsts.length : seconds.length);",
                            "for (int i = 0; i < firsts.length && i < seconds.length; i++) {", "  first(i, firsts[i]);",
                            "  second(i, seconds[i]);", "}", "return this;"}},
                  needs);
      }
    }
  }

  Container container_;
  Context& context_;
  api::Type element_;
  Indexed indexed_;
  MaybeSlot make_;
  MaybeSlot clear_;
  MaybeSlot resize_;
  MaybeSlot pushBack_;
};

/// `vector`, `deque`, `list` and `array`, and a library's own vectors.
class SequenceFamily final : public Family {
  bool claims(const api::Record& record, Context& context) const override {
    return shapeOf(record, context).has_value();
  }
  [[nodiscard]] bool hasClass(const api::Record&) const override { return true; }
  std::vector<api::Type> elements(const api::Record& record, Context&) const override {
    return leadingArguments(record, 1);
  }

  std::string word(const api::Record& record, Context& context) const override {
    std::string word = containerWord(record, 1, shapeOf(record, context)->suffix, context);
    for (std::size_t i = 1; i < record.significantArguments; ++i) {
      if (record.templateArguments[i].is(Kind::Constant)) word += context.wordFor(record.templateArguments[i]);
    }
    return word;
  }

  void addMembers(binding::Class& owner, Context& context) const override { Sequence(owner, context).addMembers(); }
};

}  // namespace

const Family& sequenceFamily() {
  static const SequenceFamily family;
  return family;
}

}  // namespace sunda::types
