// An LLVM context whose diagnostics go to a build log. LLVM's default prints them, and exits on an error.
#pragma once

#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/Support/raw_ostream.h>

#include <string>

namespace treadle::compiler {

class LoggingContext : public llvm::LLVMContext {
 public:
  /// `log` must outlive the context.
  explicit LoggingContext(std::string& log) { setDiagnosticHandlerCallBack(append, &log, /*RespectFilters=*/true); }

  bool hasErrors() const { return getDiagHandlerPtr()->HasErrors; }

 private:
  static void append(const llvm::DiagnosticInfo* diagnostic, void* log) {
    llvm::raw_string_ostream stream(*static_cast<std::string*>(log));
    llvm::DiagnosticPrinterRawOStream printer(stream);
    stream << getDiagnosticMessagePrefix(diagnostic->getSeverity()) << ": ";
    diagnostic->print(printer);
    stream << '\n';
  }
};

}  // namespace treadle::compiler
