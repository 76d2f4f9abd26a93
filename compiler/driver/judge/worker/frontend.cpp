#include "driver/judge/worker/frontend.hpp"

#include <clang/CodeGen/BackendUtil.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/TargetSelect.h>

#include <algorithm>
#include <set>

#include "driver/judge/worker/blame.hpp"
#include "driver/judge/worker/effort.hpp"
#include "driver/judge/worker/faults.hpp"
#include "driver/judge/worker/globals.hpp"
#include "driver/judge/worker/guards.hpp"
#include "driver/judge/worker/imports.hpp"
#include "driver/judge/worker/inlining.hpp"
#include "driver/judge/worker/leaf.hpp"
#include "driver/judge/worker/meter.hpp"
#include "support/digest.hpp"
#include "support/file_log.hpp"

namespace sunda::driver {
namespace {

// These exist only in memory, so that no scratch folder's name gets into the code.
constexpr const char* shardName = "/sunda/thunks.cpp";
std::string layerName(std::size_t index) { return "/sunda/headers" + std::to_string(index); }

/// A precompiled header names the one below it, which is in another scratch folder in each build.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> withLayers(const Job& job, FileLog& files) {
  std::vector<std::pair<std::string, std::string>> layers;
  for (const std::string& file : job.precompiled) layers.emplace_back(layerName(layers.size()), file);
  return llvm::vfs::RedirectingFileSystem::create(layers, /*UseExternalNames=*/false, &files);
}

std::string digestOf(const llvm::Module& module) {
  llvm::SmallString<0> bytes;
  llvm::BitcodeWriter writer(bytes);
  // The order of a value's uses can steer the optimiser.
  writer.writeModule(module, /*ShouldPreserveUseListOrder=*/true);
  writer.writeStrtab();
  return digestBytes(bytes.str());
}

std::unique_ptr<clang::CompilerInstance> createCompiler(const Job& job, const std::string& text, Blame& blame,
                                                        FileLog& files) {
  std::vector<const char*> arguments;
  for (const std::string& argument : job.command) arguments.push_back(argument.c_str());
  const bool precompiles = !job.precompilesTo.empty();
  const std::string name = precompiles ? layerName(job.precompiled.size()) + ".hpp" : shardName;
  arguments.insert(arguments.end(), {"-ferror-limit=0", "-fno-spell-checking", "-fno-caret-diagnostics"});
  if (!job.isSourceFile) {
    arguments.insert(arguments.end(), {"-fpch-instantiate-templates", "-fregister-global-dtors-with-atexit", "-x",
                                       precompiles ? "c++-header" : "c++", name.c_str()});
  }

  clang::DiagnosticOptions options;
  std::shared_ptr<clang::CompilerInvocation> invocation = clang::createInvocation(
      arguments,
      {.Diags = clang::CompilerInstance::createDiagnostics(*llvm::vfs::getRealFileSystem(), options, &blame, false)});
  if (!invocation) return nullptr;

  clang::PreprocessorOptions& preprocessor = invocation->getPreprocessorOpts();
  if (!job.isSourceFile) preprocessor.addRemappedFile(name, llvm::MemoryBuffer::getMemBufferCopy(text, name).release());
  if (precompiles) {
    invocation->getFrontendOpts().OutputFile = job.precompilesTo;
    invocation->getFrontendOpts().IncludeTimestamps = false;
  }
  if (!job.precompiled.empty()) {
    preprocessor.ImplicitPCHInclude = layerName(job.precompiled.size() - 1);
    // The cache has checked the headers by content, where Clang would go by their dates.
    preprocessor.DisablePCHOrModuleValidation = clang::DisableValidationForModuleKind::PCH;
  }
  invocation->getCodeGenOpts().ClearASTBeforeBackend = false;
  invocation->getCodeGenOpts().DebugCompilationDir = "/sunda";

  auto compiler = std::make_unique<clang::CompilerInstance>(std::move(invocation));
  compiler->createVirtualFileSystem(withLayers(job, files));
  compiler->createDiagnostics(&blame, /*ShouldOwnClient=*/false);
  return compiler;
}

class HeaderAction : public clang::GeneratePCHAction {
 protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef file) override {
    return withGuards(GeneratePCHAction::CreateASTConsumer(compiler, file));
  }
};

/// Makes unoptimised IR, then finishes the job while the AST is still there.
class ObjectAction : public clang::EmitLLVMOnlyAction {
 public:
  ObjectAction(const Job& job, Blame& blame, Outcome& outcome)
      : job_(job), blame_(blame), outcome_(outcome), meter_(job) {}

 protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef file) override {
    return meter_.watchParsing(withGuards(EmitLLVMOnlyAction::CreateASTConsumer(compiler, file)));
  }

  void ExecuteAction() override {
    clang::CompilerInstance& compiler = getCompilerInstance();
    compiler.createSema(getTranslationUnitKind(), nullptr);
    blame_.watch(compiler.getSema());
    compiler.getCodeGenOpts().DisableLLVMPasses = true;
    EmitLLVMOnlyAction::ExecuteAction();
    compiler.getCodeGenOpts().DisableLLVMPasses = false;

    if (!blame_.firstError().empty()) {
      blame_.spreadToThunks(job_.parts);
      return;
    }
    llvm::Module& module = *getCodeGenerator()->GetModule();
    const std::set<std::string> thunks = hideThunks(module);
    if (!outcome_.firstError.empty()) return;
    dropExports(module);
    guardDivisionOverflow(module);
    letFaultsUnwind(module, thunks, job_.hasSources);
    if (!job_.isSourceFile) {
      shareDefinitions(module, thunks);
      outcome_.initializers = inSourceOrder(extractInitializers(module));
      for (Initializer& initializer : outcome_.initializers) describe(initializer);
    }
    importInherited(module, job_.inherited);
    if (!thunks.empty()) {
      outcome_.code = digestOf(module);
      if (outcome_.code == job_.knownCode) return;
      inlineWrappersFirst(module, *module.getFunction(*thunks.begin()));
      spendEffortWhereItPays(module, compiler.getCodeGenOpts());
    }
    meter_.watchPasses(module, compiler.getCodeGenOpts());
    outcome_.object = optimiseAndEmit(module);
    std::ranges::copy_if(thunks, std::back_inserter(outcome_.leaves),
                         [&](const std::string& symbol) { return isLeaf(*module.getFunction(symbol)); });
  }

 private:
  /// Returns their symbols.
  std::set<std::string> hideThunks(llvm::Module& module) {
    std::set<std::string> thunks;
    for (std::size_t part = 0; part < job_.parts.size(); ++part) {
      const std::string& symbol = job_.parts[part].symbol;
      if (symbol.empty()) continue;
      llvm::Function* thunk = module.getFunction(symbol);
      if (thunk == nullptr || !thunk->hasExactDefinition() || thunk->hasLocalLinkage()) {
        outcome_.firstError = outcome_.errors[part] = "the code does not define the C function " + symbol;
        continue;
      }
      thunk->setVisibility(llvm::GlobalValue::HiddenVisibility);
      thunks.insert(symbol);
    }
    return thunks;
  }

  /// Replaces the mangled name with the one in the source.
  void describe(Initializer& initializer) const {
    const clang::Decl* declaration = getCodeGenerator()->GetDeclForMangledName(initializer.name);
    if (const auto* named = llvm::dyn_cast_or_null<clang::NamedDecl>(declaration)) {
      initializer.name = named->getQualifiedNameAsString();
    }
    const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(declaration);
    initializer.isOfInstance =
        variable != nullptr && clang::isTemplateInstantiation(variable->getTemplateSpecializationKind());
  }

  /// A precompiled header yields the variables inside namespaces later than those outside.
  std::vector<Initializer> inSourceOrder(std::vector<Initializer> initializers) const {
    const clang::SourceManager& sources = getCompilerInstance().getSourceManager();
    const auto placeOf = [&](const Initializer& initializer) {
      const clang::Decl* variable = getCodeGenerator()->GetDeclForMangledName(initializer.variable);
      return variable == nullptr ? clang::SourceLocation() : variable->getLocation();
    };
    const auto isBefore = [&](clang::SourceLocation first, clang::SourceLocation second) {
      return second.isValid() && (first.isInvalid() || sources.isBeforeInTranslationUnit(first, second));
    };
    std::ranges::stable_sort(initializers, isBefore, placeOf);
    return initializers;
  }

  std::string optimiseAndEmit(llvm::Module& module) const {
    clang::CompilerInstance& compiler = getCompilerInstance();
    llvm::SmallString<0> object;
    clang::emitBackendOutput(compiler, compiler.getCodeGenOpts(), module.getDataLayoutStr(), &module,
                             clang::Backend_EmitObj, compiler.getVirtualFileSystemPtr(),
                             std::make_unique<llvm::raw_svector_ostream>(object));
    return std::string(object);
  }

  const Job& job_;
  Blame& blame_;
  Outcome& outcome_;
  Meter meter_;
};

}  // namespace

Outcome runJob(const Job& job) {
  // The job's command names the target.
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  llvm::InitializeAllAsmPrinters();
  llvm::InitializeAllAsmParsers();

  std::string text;
  std::vector<std::size_t> partEnds;
  for (const Part& part : job.parts) partEnds.push_back(text.append(part.text).append("\n").size());
  Blame blame(std::move(partEnds));
  const auto files = llvm::makeIntrusiveRefCnt<FileLog>();
  // Freeing the compiler and its module would only cost time, in a process that is about to end.
  clang::CompilerInstance* compiler = createCompiler(job, text, blame, *files).release();
  if (compiler == nullptr) return {.firstError = blame.firstError().empty() ? "unusable flags" : blame.firstError()};

  Outcome outcome;
  if (!job.precompilesTo.empty()) {
    HeaderAction action;
    compiler->ExecuteAction(action);
  } else {
    compiler->ExecuteAction(*new ObjectAction(job, blame, outcome));
  }
  if (!blame.firstError().empty()) outcome = {.firstError = blame.firstError(), .errors = blame.errorsByPart()};
  outcome.inputs = files->paths();
  for (const std::string& layer : job.precompiled) std::erase(outcome.inputs, layer);
  return outcome;
}

}  // namespace sunda::driver
