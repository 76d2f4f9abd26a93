#include "types/calls/stores.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "api/holders.hpp"
#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "types/calls/keep_alive.hpp"

namespace sunda::types {
namespace {

namespace step = java::step;
using java::Expr;
using java::kLibrary;
using java::Step;

/// These four take (library, keeper, keeping, place, what). A null keeper is the library itself.
constexpr Step kStore{step::kKeepers, "store"};
constexpr Step kPut{step::kKeepers, "put"};
constexpr Step kStoreCopies{step::kKeepers, "storeCopies"};
constexpr Step kCopy{java::RuntimeClass{"Copies"}, "mayCopy"};
constexpr Step kPlace{step::kKeepers, "place"};
constexpr Step kLetGo{step::kKeepers, "letGo"};
constexpr Step kInheritKept{step::kLifetimes, "inheritKept"};
constexpr Step kIfJava{step::kPeers, "ifJava"};

constexpr java::RuntimeClass kAdoptions{"Adoptions"};
constexpr Step kAdopt{kAdoptions, "give"};
constexpr Step kOfferToLibrary{kAdoptions, "offer"};
constexpr Step kAdoptIfSeen{kAdoptions, "giveIfSeen"};
constexpr Step kTakeBack{kAdoptions, "takeBack"};
constexpr Step kDestroying{step::kOwnership, "destroying"};
constexpr Step kDestroyingIfNew{step::kOwnership, "destroyingIfNew"};
constexpr Step kDestroyed{step::kOwnership, "destroyed"};
constexpr Step kDisown{step::kOwnership, "disown"};
constexpr Step kDisownIfNew{step::kOwnership, "disownIfNew"};
constexpr Step kLend{step::kOwnership, "lend"};

constexpr java::RuntimeClass kHandover{"Handover"};
/// These three take (scratch, library, the slot of its thunks, keeper, object, name).
constexpr Step kGive{kHandover, "give"};
constexpr Step kOffer{kHandover, "offer"};
constexpr Step kRisk{kHandover, "risk"};
/// (handover, keeper)
constexpr Step kSettle{kHandover, "settle"};

binding::Slot watchSlot() {
  std::vector<binding::Cell> cells;
  for (const char* function : {"sunda::beginWatch", "sunda::endWatch"})
    cells.emplace_back(
        cpp::Thunk("sunda", 1, cpp::call(function, {cpp::word(0)}), {"handover.hpp"}));
  return {"watch of a handover", std::move(cells)};
}

Expr constantFor(Keeping keeping) {
  constexpr std::array<std::string_view, 10> names{"REPLACED", "NEWEST", "MAY_REPLACE", "RECENT",
                                                   "MODEL",    "ORIGIN", "SET",         "GUESSED",
                                                   "ADDED",    "KEPT"};
  return java::typeName(java::RuntimeClass{"Keeping"})
      .field(std::string(names.at(fmt::underlying(keeping))));
}

bool contains(const std::vector<std::size_t>& indices, std::size_t index) {
  return std::ranges::find(indices, index) != indices.end();
}

}  // namespace

Stores::Stores(const Call& call, const Overload& overload)
    : call_(call), contract_(call.callable.contract), overload_(overload) {
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    addStore(i);
    addCopies(i);
  }
  if (storedCopy_) {
    after_.emplace_back(kStoreCopies(kLibrary, keeperOf(*storedCopy_),
                                     constantFor(keepingOf(*storedCopy_)), placeOf(*storedCopy_),
                                     java::kScratch));
  }
  for (const Transfer& transfer : contract_.transfers) addTransfer(transfer);
}

bool Stores::isObject(std::optional<std::size_t> i) const {
  return i && *i < call_.arguments.size() && overload_.arguments[*i].isObject &&
         !call_.arguments[*i].makesTemporary;
}

Expr Stores::keeper() const {
  if (call_.callable.kind != binding::Method::Kind::Static) return java::kThis;
  return isObject(contract_.handle) ? argument(*contract_.handle) : java::kNull;
}

/// With no receiver or handle, it is the result that has the address, if there is one.
bool Stores::isKeptByResult(std::size_t i) const {
  const api::Parameter& parameter = call_.callable.parameters[i];
  const ResultMapping& result = overload_.result;
  const bool hasNoOther = call_.callable.kind == binding::Method::Kind::Static && !contract_.handle;
  return (hasNoOther || parameter.holder == api::kResultAsHolder) && !parameter.isHeldGlobally &&
         !isObject(parameter.holder) && !contains(contract_.storedIfJava, i) && !result.isCopy &&
         !result.finish && recordBehind(call_.callable.result) != nullptr;
}

/// What keeps the argument alive once C++ has stored its address.
Expr Stores::keeperOf(std::size_t i) const {
  const api::Parameter& parameter = call_.callable.parameters[i];
  if (isKeptByResult(i)) return java::variable(kResultLocal);
  if (parameter.isHeldGlobally || contract_.handle == i) return java::kNull;
  return isObject(parameter.holder) ? argument(*parameter.holder) : keeper();
}

Keeping Stores::keepingOf(std::size_t i) const {
  if (const auto found = contract_.keepings.find(i); found != contract_.keepings.end())
    return found->second;
  if (contract_.replacesStored) return Keeping::Replaced;
  return call_.isConstructor() ? Keeping::Origin : Keeping::Added;
}

/// A number for this parameter of this function, and in an array for the indices too.
Expr Stores::placeOf(std::size_t i, std::string_view role) const {
  const Callable& callable = call_.callable;
  const std::uint64_t hash = binding::hashOf(
      fmt::format("{} {} {} {} {}", groupOf(call_.owner.type), callable.expressions.front().hash(),
                  i, callable.parameters[i].type.cpp, role));
  Expr place(
      java::node::Integer{static_cast<std::int64_t>(hash), java::Primitive::Long, /*isHash=*/true},
      {});
  for (std::size_t index = 0; index < contract_.placeIndices; ++index)
    place = kPlace(place, argument(index));
  return place;
}

void Stores::addStore(std::size_t i) {
  const Argument& conversion = call_.arguments[i];
  const bool isLent = conversion.lends != Argument::Lends::Nothing;
  const bool isKept = call_.isStored(i) || (contains(contract_.guessed, i) && isLent);
  const bool hasCopy =
      overload_.arguments[i].isCopied || (conversion.makesTemporary && call_.isStored(i));
  if (isKept && hasCopy && (!storedCopy_ || keepingOf(i) > keepingOf(*storedCopy_)))
    storedCopy_ = i;
  if (!isObject(i) || !((isKept && isLent) || contains(contract_.storedIfJava, i))) return;
  // A call may store an address and then throw, so the keeper is told first if it can be.
  const bool isToldFirst =
      !call_.isConstructor() && keepingOf(i) != Keeping::Replaced && !isKeptByResult(i);
  const Step& store = contract_.keepings.contains(i) ? kStore : kPut;
  (isToldFirst ? before_ : after_)
      .emplace_back(store(kLibrary, keeperOf(i), constantFor(keepingOf(i)), placeOf(i),
                          isKept ? argument(i) : kIfJava(argument(i))));
}

void Stores::addCopies(std::size_t i) {
  if (!overload_.arguments[i].isObject) return;
  if (call_.arguments[i].takesObject) {
    after_.emplace_back(step::adopt(kLibrary, keeper(), argument(i)));
    return;
  }
  if (!isObject(i)) return;
  if (contains(contract_.copied, i) && call_.callable.kind != binding::Method::Kind::Static)
    after_.emplace_back(kInheritKept(java::kThis, argument(i)));
  if (const auto from = contract_.copiedFrom.find(i); from != contract_.copiedFrom.end()) {
    const Expr to = call_.callable.parameters[i].isCopiedToGlobal ? java::kNull : keeper();
    before_.emplace_back(
        kCopy(kLibrary, to, constantFor(from->second), placeOf(i, "from"), argument(i)));
  }
  if (const auto to = contract_.copiedTo.find(i); to != contract_.copiedTo.end()) {
    before_.emplace_back(
        kCopy(kLibrary, argument(i), constantFor(to->second), placeOf(i, "to"), keeper()));
  }
}

void Stores::addHandover(const Transfer& transfer) {
  const std::optional<std::size_t> i = transfer.parameter;
  const std::string name = i ? call_.names[*i] : "this";
  const Expr adopter = i ? keeperOf(*i) : java::kNull;
  // If the call throws, an adopter that it was to make does not exist.
  const bool isMade = i && (call_.isConstructor() || isKeptByResult(*i));
  const Step& unsure = transfer.kind == Transfer::Kind::Offered ? kOffer : kRisk;
  const Step& start = transfer.kind == Transfer::Kind::Adopted ? kGive : unsure;
  const std::string local = name + "Handover$";
  before_.push_back(
      java::declare(kHandover, local,
                    start(java::kScratch, kLibrary, watchSlot(), isMade ? java::kNull : adopter,
                          i ? argument(*i) : java::kThis, java::text(name))));
  after_.emplace_back(kSettle(java::variable(local), adopter));
}

void Stores::addTransfer(const Transfer& transfer) {
  const std::optional<std::size_t> i = transfer.parameter;
  if (i && !isObject(i)) return;
  const Expr object = i ? argument(*i) : java::kThis;
  const Expr name = java::text(i ? call_.names[*i] : "this");
  const auto adopting = [&](bool isProven) {
    const Expr adoption =
        kAdopt(kLibrary, isKeptByResult(*i) ? java::variable(kResultLocal) : keeperOf(*i), object,
               java::boolean(isProven), name);
    if (!call_.isConstructor() && !isKeptByResult(*i)) return before_.push_back(adoption);
    // The adopter does not exist yet, but may free the object if its constructor throws.
    before_.emplace_back(kDisown(kLibrary, object));
    after_.emplace_back(adoption);
  };
  switch (transfer.kind) {
    using enum Transfer::Kind;
    // Even a body that always adopts may throw first.
    case Adopted:
      return call_.callable.parameters[*i].isDeclared ? adopting(true) : addHandover(transfer);
    case MayBeAdopted: return adopting(false);
    case Offered:
    case Risked: return addHandover(transfer);
    case AdoptedIfSeen:
      before_.emplace_back(kOfferToLibrary(object));
      return after_.push_back(kAdoptIfSeen(kLibrary, keeper(), placeOf(*i), object));
    case Destroyed:
    case DestroyedIfNew:
      before_.emplace_back(
          (transfer.kind == Destroyed ? kDestroying : kDestroyingIfNew)(object, name));
      return after_.push_back(kDestroyed(kLibrary, object));
    // This goes first, so that the keeper does not also keep it.
    case AdoptedIfNew:
      before_.insert(before_.begin(), kDisownIfNew(kLibrary, keeper(), object));
      return;
    case Lent: return before_.push_back(kLend(kLibrary, object));
    case LetGo: return after_.push_back(kLetGo(kLibrary, keeper(), i ? object : java::kNull));
    case HandedBack: return after_.push_back(kTakeBack(object));
  }
}

}  // namespace sunda::types
