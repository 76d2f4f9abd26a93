#include "read/annotations.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

#include "read/amounts.hpp"

// The AST has no trace of these, as most are macros that expand to nothing for Clang. So the declaration's own tokens
// are read:
//
//   void fill(int* __counted_by(count) values, int count);
//   void fill(int* values, int count) __attribute__((access(write_only, 1, 2)));
namespace sunda::read {
namespace {

struct Token {
  llvm::StringRef text;
  unsigned offset = 0;  ///< In its file.
};

/// From the end of whatever is before the declaration, up to its body or semicolon.
std::vector<Token> tokensOf(const clang::FunctionDecl& declaration) {
  const clang::ASTContext& context = declaration.getASTContext();
  const clang::SourceManager& sources = context.getSourceManager();
  const auto [file, begin] = sources.getDecomposedExpansionLoc(declaration.getBeginLoc());
  const llvm::StringRef text = sources.getBufferData(file);
  std::size_t start = text.take_front(begin).find_last_of(";{}#");
  if (start != llvm::StringRef::npos && text[start] == '#') start = text.find('\n', start);
  start = std::min<std::size_t>(start + 1, begin);

  clang::Lexer lexer(sources.getLocForStartOfFile(file), context.getLangOpts(), text.begin(), text.begin() + start,
                     text.end());
  std::vector<Token> tokens;
  clang::Token token{};
  for (lexer.LexFromRawLexer(token); !token.isOneOf(clang::tok::eof, clang::tok::semi, clang::tok::l_brace);
       lexer.LexFromRawLexer(token)) {
    const unsigned offset = sources.getFileOffset(token.getLocation());
    tokens.push_back({text.substr(offset, token.getLength()), offset});
  }
  return tokens;
}

class AnnotationReader {
 public:
  AnnotationReader(const clang::FunctionDecl& declaration, api::Function& function)
      : declaration_(declaration), parameters_(parametersOf(declaration)), function_(function) {}

  /// `tokens` start at a name that has parentheses after it.
  void read(llvm::ArrayRef<Token> tokens) {
    const llvm::StringRef name = tokens.front().text.trim('_');
    const llvm::ArrayRef<Token> arguments = tokens.drop_front(2)
                                                .drop_while([](const Token& each) { return each.text == "("; })
                                                .take_until([](const Token& each) { return each.text == ")"; });
    if (name.ends_with_insensitive("access")) {
      readAccess(arguments);
      return;
    }
    const bool isSal =
        name.starts_with("In_reads") || name.starts_with("Out_writes") || name.starts_with("Inout_updates");
    const bool isBytes = name.contains_insensitive("sized_by") || (isSal && name.contains("bytes"));
    if ((!isSal && !isBytes && !name.contains_insensitive("counted_by")) || name.contains("_or_z") ||
        arguments.size() != 1) {
      return;
    }
    const auto count =
        llvm::find_if(parameters_, [&](const auto* each) { return each->getName() == arguments[0].text; });
    if (const std::optional<std::size_t> pointer = parameterAround(tokens.front().offset)) {
      add(*pointer, count - parameters_.begin(), isBytes, name.contains_insensitive("or_null") || name.contains("opt"));
    }
  }

 private:
  /// `read_only, 1, 2`, where a method's `this` is the first.
  void readAccess(llvm::ArrayRef<Token> arguments) {
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&declaration_);
    const std::size_t first = method != nullptr && !method->isStatic() ? 2 : 1;
    std::size_t pointer = 0;
    std::size_t count = 0;
    if (arguments.size() == 5 &&
        llvm::is_contained({"read_only", "write_only", "read_write"}, arguments[0].text.trim('_')) &&
        !arguments[2].text.getAsInteger(10, pointer) && !arguments[4].text.getAsInteger(10, count)) {
      add(pointer - first, count - first, /*isBytes=*/false, /*mayBeNull=*/true);
    }
  }

  /// The parameter whose text has this offset in it.
  [[nodiscard]] std::optional<std::size_t> parameterAround(unsigned offset) const {
    const clang::SourceManager& sources = declaration_.getASTContext().getSourceManager();
    const auto offsetOf = [&](clang::SourceLocation place) { return sources.getDecomposedExpansionLoc(place).second; };
    if (offset < offsetOf(declaration_.getLocation())) return std::nullopt;
    const llvm::StringRef text =
        sources.getBufferData(sources.getDecomposedExpansionLoc(declaration_.getLocation()).first);
    for (const auto [position, parameter] : llvm::enumerate(parameters_)) {
      // An annotation that follows the name is still before the comma.
      if (offset < text.find_first_of(",)", offsetOf(parameter->getEndLoc()))) return position;
    }
    return std::nullopt;
  }

  void add(std::size_t pointer, std::size_t count, bool isBytes, bool mayBeNull) {
    std::vector<api::Parameter>& parameters = function_.parameters;
    if (pointer >= parameters.size() || count >= parameters.size() ||
        !parameters[pointer].type.is(api::Type::Kind::Pointer) || !parameters_[count]->getType()->isIntegerType()) {
      return;
    }
    using Reading = api::Factor::Reading;
    const api::Factor factor{count, parameters[count].type.isUnsigned ? Reading::Unsigned : Reading::Signed};
    isBytes |= parameters[pointer].type.target().is(api::Type::Kind::Void);
    parameters[pointer].demands.extents = {{.amount = {{{factor}, 1}},
                                            .unit = isBytes ? api::Extent::Unit::Bytes : api::Extent::Unit::Elements,
                                            .evidence = api::Evidence::Attribute,
                                            .mayBeNull = mayBeNull}};
  }

  const clang::FunctionDecl& declaration_;
  llvm::ArrayRef<clang::ParmVarDecl*> parameters_;
  api::Function& function_;
};

}  // namespace

void readLengthAnnotations(const clang::FunctionDecl& declaration, api::Function& function) {
  if (declaration.isImplicit() || !declaration.getLocation().isFileID() || declaration.getLocation().isInvalid())
    return;
  const std::vector<Token> tokens = tokensOf(declaration);
  AnnotationReader reader(declaration, function);
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (tokens[i + 1].text == "(") reader.read(llvm::ArrayRef(tokens).drop_front(i));
  }
}

}  // namespace sunda::read
