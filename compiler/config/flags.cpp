#include "config/flags.hpp"

#include <clang/Options/Options.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Option/ArgList.h>

#include <algorithm>
#include <array>
#include <utility>

#include "config/values.hpp"
#include "support/files.hpp"

namespace sunda::config {
namespace {

namespace fs = std::filesystem;
using namespace clang::options;
using llvm::opt::Arg;
using Kind = CompilerFlag::Kind;

/// Flags that are taken as they are. Some that look as if they belong here do not:
/// - Thunks need exceptions and RTTI, whatever the library was built with.
/// - `-ffast-math` only allows other results, and under it a NaN from Java would be undefined behaviour.
constexpr std::array kMeaningful{
    // Layouts
    OPT_fshort_enums, OPT_fno_short_enums, OPT_fshort_wchar, OPT_fno_short_wchar, OPT_fpack_struct, OPT_fpack_struct_EQ,
    OPT_fno_pack_struct, OPT_mms_bitfields, OPT_mno_ms_bitfields, OPT_LongDouble_Group, OPT_stdlib_EQ,
    OPT_fclang_abi_compat_EQ,
    // Headers choose their alignments and their code by the macros that these define.
    OPT_march_EQ, OPT_mcpu_EQ, OPT_m_x86_Features_Group, OPT_pthread, OPT_fopenmp, OPT_fopenmp_EQ, OPT_fno_openmp,
    // The language
    OPT_funsigned_char, OPT_fno_unsigned_char, OPT_fsigned_char, OPT_fno_signed_char, OPT_fchar8__t, OPT_fno_char8__t,
    OPT_faligned_allocation, OPT_fno_aligned_allocation, OPT_faligned_new_EQ, OPT_fms_extensions, OPT_fdeclspec,
    OPT_fgnu_keywords, OPT_fno_gnu_keywords, OPT_fno_operator_names, OPT_fdollars_in_identifiers,
    OPT_flax_vector_conversions, OPT_flax_vector_conversions_EQ, OPT_ftemplate_depth_EQ, OPT_fconstexpr_depth_EQ,
    OPT_fconstexpr_steps_EQ, OPT_fbracket_depth_EQ,
    // What the optimiser may assume
    OPT_fwrapv, OPT_fno_wrapv, OPT_fstrict_overflow, OPT_fno_strict_overflow, OPT_fstrict_aliasing,
    OPT_fno_strict_aliasing, OPT_fdelete_null_pointer_checks, OPT_fno_delete_null_pointer_checks, OPT_frounding_math,
    OPT_ffp_contract};

/// C++17 took these away, and Clang can still read them.
const Command kOldLanguage = {"-Wno-dynamic-exception-spec", "-Wno-register", "-Wno-increment-bool",
                              "-Wno-c++11-narrowing", "-Wno-reserved-user-defined-literal"};

/// The list refers to `words`.
llvm::opt::InputArgList parse(const Command& words) {
  std::vector<const char*> texts;
  for (const std::string& word : words) texts.push_back(word.c_str());
  unsigned missingIndex = 0;
  unsigned missingCount = 0;
  return clang::getDriverOptTable().ParseArgs(texts, missingIndex, missingCount, llvm::opt::Visibility(ClangOption));
}

Command wordsOf(const Arg& argument, const llvm::opt::ArgList& list) {
  llvm::opt::ArgStringList words;
  argument.render(list, words);
  return {words.begin(), words.end()};
}

/// Turns `-Wp,-DX` and `-Xclang -include -Xclang x.h` into the flags inside them.
Command unwrapped(const Command& arguments) {
  Command words;
  const llvm::opt::InputArgList list = parse(arguments);
  for (const Arg* argument : list) {
    if (llvm::is_contained({OPT_Wp_COMMA, OPT_Xpreprocessor, OPT_Xclang}, argument->getOption().getID())) {
      llvm::append_range(words, argument->getValues());
    } else {
      llvm::append_range(words, wordsOf(*argument, list));
    }
  }
  return words;
}

void addStandard(std::vector<CompilerFlag>& flags, llvm::StringRef standard) {
  if (!standard.starts_with("c++") && !standard.starts_with("gnu++")) return;
  if (!checkStandard(standard)) {
    flags.push_back({.kind = Kind::Standard, .value = standard.str()});
    return;
  }
  flags.push_back({.kind = Kind::Standard, .value = standard.starts_with("gnu") ? "gnu++17" : "c++17"});
  flags.push_back({.words = kOldLanguage});
}

/// What is not in the folder is left for a search to find.
std::string resolveIfThere(const fs::path& folder, const std::string& name) {
  std::error_code ignored;
  return fs::is_regular_file(folder / name, ignored) ? resolvePath(folder, name).string() : name;
}

/// Picks the linker's own flags that say what to link. The rest are about the other build's output, and lld lacks some.
class LinkerWords {
 public:
  explicit LinkerWords(fs::path folder) : folder_(std::move(folder)) {}

  /// Takes them in order, and returns what to pass on for each.
  Command take(const std::string& word) {
    const auto [name, value] = llvm::StringRef(word).ltrim('-').split('=');
    const bool isValue = std::exchange(needsValue_, false);
    if (isValue) return {"-Xlinker", word};
    if (!word.starts_with('-')) {
      const bool isInput =
          llvm::is_contained({".a", ".o", ".so"}, fs::path(word).extension()) || word.find(".so.") != std::string::npos;
      const fs::path file = resolvePath(folder_, word);
      return isInput && fs::exists(file) ? Command{file} : Command();
    }
    const bool hasValue = llvm::is_contained({"L", "l", "R", "rpath", "u", "undefined", "wrap", "defsym"}, name);
    needsValue_ = hasValue && value.empty();
    const bool isSwitch = llvm::is_contained(
        {"whole-archive", "no-whole-archive", "start-group", "end-group", "(", ")", "push-state", "pop-state",
         "as-needed", "no-as-needed", "Bstatic", "Bdynamic", "allow-multiple-definition"},
        name);
    return hasValue || isSwitch || word.starts_with("-L") || word.starts_with("-l") ? Command{"-Xlinker", word}
                                                                                    : Command();
  }

 private:
  fs::path folder_;
  bool needsValue_ = false;
};

}  // namespace

std::vector<CompilerFlag> meaningfulFlags(const Command& arguments, const fs::path& folder) {
  const Command words = unwrapped(arguments);
  const llvm::opt::InputArgList list = parse(words);
  std::vector<CompilerFlag> flags;
  for (const Arg* argument : list) {
    const auto add = [&](Kind kind, const std::string& name, const std::string& value) {
      flags.push_back({.kind = kind, .value = value, .words = {name + value}});
    };
    const auto addFolder = [&](Kind kind, const std::string& name) {
      add(kind, name, resolvePath(folder, argument->getValue()));
    };
    // Given to the driver, it would take a precompiled header of another compiler's that lies beside the file.
    const auto addFile = [&](const std::string& name) {
      const std::string file = resolveIfThere(folder, argument->getValue());
      flags.push_back({.kind = Kind::ForcedInclude, .value = file, .words = {"-Xclang", name, "-Xclang", file}});
    };
    const llvm::opt::Option option = argument->getOption();
    switch (option.getID()) {
      case OPT_I: addFolder(Kind::IncludeDir, "-I"); break;
      case OPT_isystem: addFolder(Kind::SystemDir, "-isystem"); break;
      case OPT_iquote: addFolder(Kind::QuoteDir, "-iquote"); break;
      case OPT_idirafter: addFolder(Kind::Other, "-idirafter"); break;
      case OPT_include: addFile("-include"); break;
      case OPT_imacros: addFile("-imacros"); break;
      case OPT_D: add(Kind::Define, "-D", argument->getValue()); break;
      case OPT_U: add(Kind::Undefine, "-U", argument->getValue()); break;
      case OPT_std_EQ: addStandard(flags, argument->getValue()); break;
      default:
        if (std::ranges::any_of(kMeaningful, [&](ID id) { return option.matches(id); })) {
          flags.push_back({.words = wordsOf(*argument, list)});
        }
    }
  }
  return flags;
}

Command linkFlags(const Command& arguments, const fs::path& folder) {
  const llvm::opt::InputArgList list = parse(arguments);
  Command flags;
  LinkerWords linker(folder);
  for (const Arg* argument : list) {
    switch (argument->getOption().getID()) {
      case OPT_INPUT: flags.push_back(resolvePath(folder, argument->getValue())); break;
      case OPT_L: flags.push_back("-L" + resolvePath(folder, argument->getValue()).string()); break;
      case OPT_Wl_COMMA:
      case OPT_Xlinker:
        for (const char* word : argument->getValues()) llvm::append_range(flags, linker.take(word));
        break;
      case OPT_l:
      case OPT_u:
      case OPT_fopenmp:
      case OPT_fopenmp_EQ:
      case OPT_fsanitize_EQ: llvm::append_range(flags, wordsOf(*argument, list)); break;
      default: break;
    }
  }
  return flags;
}

}  // namespace sunda::config
