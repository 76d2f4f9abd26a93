#include "driver/judge/worker/meter.hpp"

#include <clang/Frontend/MultiplexConsumer.h>
#include <llvm/IR/OptBisect.h>
#include <llvm/Passes/PassBuilder.h>

namespace sunda::driver {
namespace {

constexpr std::size_t kFunctionsForEachPart = 5;
constexpr std::size_t kPassesForEachFunction = 150;
constexpr int kPercentForParsing = 40;

class DeclarationCounter final : public clang::ASTConsumer {
 public:
  explicit DeclarationCounter(Meter& meter) : meter_(meter) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef /*group*/) override {
    meter_.step();
    return true;
  }

 private:
  Meter& meter_;
};

/// The passes that make machine code have no callbacks, but each asks whether there is a gate that could stop it.
class OpenGate final : public llvm::OptPassGate {
 public:
  explicit OpenGate(Meter& meter) : meter_(meter) {}

  [[nodiscard]] bool isEnabled() const override {
    meter_.step();
    return false;
  }

 private:
  Meter& meter_;
};

}  // namespace

Meter::Meter(const Job& job) {
  if (!job.progressFile.empty()) file_.open(job.progressFile);
  begin(job.parts.size() * kFunctionsForEachPart, kPercentForParsing);
}

std::unique_ptr<clang::ASTConsumer> Meter::watchParsing(std::unique_ptr<clang::ASTConsumer> consumer) {
  if (consumer == nullptr) return nullptr;
  std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
  consumers.push_back(std::make_unique<DeclarationCounter>(*this));
  consumers.push_back(std::move(consumer));
  return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
}

void Meter::watchPasses(llvm::Module& module, clang::CodeGenOptions& options) {
  begin(module.size() * kPassesForEachFunction, 100);
  module.getContext().setOptPassGate(*new OpenGate(*this));  // The context is never freed either.
  options.PassBuilderCallbacks.emplace_back([this](llvm::PassBuilder& builder) {
    const auto count = [this](llvm::StringRef, const llvm::Any&) { step(); };
    builder.getPassInstrumentationCallbacks()->registerBeforeNonSkippedPassCallback(count);
    builder.getPassInstrumentationCallbacks()->registerBeforeSkippedPassCallback(count);
  });
}

void Meter::begin(std::size_t steps, int end) {
  expectedSteps_ = steps;
  end_ = end;
  stepsLeft_ = 0;
}

void Meter::step() {
  if (stepsLeft_-- > 0 || percent_ >= end_) return;
  // Each percent takes more steps than the last, so that there is some left for a job with more than were expected.
  stepsLeft_ = expectedSteps_ / static_cast<std::size_t>(2 * (end_ - percent_));
  ++percent_;
  file_.put('.').flush();
}

}  // namespace sunda::driver
