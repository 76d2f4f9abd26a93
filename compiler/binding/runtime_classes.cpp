#include "binding/runtime_classes.hpp"

#include <llvm/ADT/StringExtras.h>

#include <array>
#include <map>

namespace sunda::binding {
namespace {

struct Package {
  std::string_view name;
  std::string_view classes;
};

constexpr std::array kPackages{
    Package{"java.lang",
            "Class Comparable Deprecated Double Float FunctionalInterface Iterable Object Override "
            "String"},
    Package{"java.lang", "Boolean Byte Character Integer Long Short SuppressWarnings"},
    Package{"java.lang", "AutoCloseable Void"},
    Package{"java.io", "InputStream OutputStream"},
    Package{"java.util.concurrent", "CompletableFuture"},
    Package{"org.sunda.internal.call", "Futures Promises"},
    Package{"org.sunda.internal.upcall", "StreamLoan"},
    Package{"java.lang.ref", "Reference"},
    Package{"java.util", "Iterator Map"},
    Package{"org.sunda.internal.call", "Elements InPlace PrimitiveElements Ranges Slices Spans"},
    Package{"java.nio", "ByteBuffer DoubleBuffer FloatBuffer IntBuffer LongBuffer ShortBuffer"},
    Package{"org.bytedeco.javacpp",
            "BoolPointer BytePointer CharPointer CLongPointer DoublePointer FloatPointer "
            "FunctionPointer IntPointer "
            "LongPointer Pointer PointerPointer ShortPointer SizeTPointer"},
    Package{"org.bytedeco.javacpp.annotation",
            "ByRef ByVal Cast Const Name Namespace NoOffset Opaque Properties SharedPtr StdString "
            "UniquePtr"},
    Package{"org.bytedeco.javacpp.chrono",
            "Hours Microseconds Milliseconds Minutes Nanoseconds Seconds SecondsDouble "
            "SecondsFloat SteadyDuration "
            "SteadyTime SystemDuration SystemTime"},
    Package{"org.sunda.internal.call", "Contents Platforms Unique"},
    Package{"java.nio", "Buffer"},
    Package{"org.sunda.internal.call", "Temporaries"},
    Package{"org.sunda.internal.ownership", "Equality"},
    Package{"org.sunda.internal.call", "Checks Constness Gauges Lengths Views"},
    Package{"org.sunda.internal.memory", "Memory"},
    Package{"org.sunda.internal.call", "Formats VariableArguments"},
    Package{"org.sunda.internal.ownership", "Keeping"},
    Package{"org.sunda.internal.call", "Ends Handover Lendable"},
    Package{"org.sunda.internal.call", "Adoptions Copies Factories Keepers Marks"},
    Package{
        "org.sunda.internal.call",
        "Args Downcasts Enums Library Lifetimes Ownership Results Scratch Shared WideTexts Words"},
    Package{"org.sunda.internal.call", "Adapters NativeMethods RawCalls"},
    Package{"org.sunda.internal.upcall", "Callbacks Dispatcher Frame Overridable Peers"},
};

}  // namespace

std::string_view packageOfRuntimeClass(std::string_view simpleName) {
  static const auto packages = [] {
    std::map<std::string_view, std::string_view> byClass;
    for (const Package& package : kPackages) {
      for (const llvm::StringRef name : llvm::split(package.classes, ' '))
        byClass[name] = package.name;
    }
    return byClass;
  }();
  const auto found = packages.find(simpleName);
  return found == packages.end() ? std::string_view() : found->second;
}

bool extendsPointer(std::string_view simpleName) {
  return packageOfRuntimeClass(simpleName) == packageOfRuntimeClass("Pointer");
}

}  // namespace sunda::binding
