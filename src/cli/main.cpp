// The command line: its grammar, and the one place where errors become messages.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <stdexcept>
#include <string_view>

#include "cli/commands.hpp"
#include "support/log.hpp"

namespace treadle::cli {
namespace {

constexpr int kUsageStatus = 2;

CLI::App* addExplain(CLI::App& app, ExplainRequest& request) {
  CLI::App* command = app.add_subcommand("explain", "Show how the kernels of a file are vectorized");
  command->add_option("FILE", request.path, "OpenCL C source")->required();
  command->add_option("--options", request.buildOptions, "Build options, as for clBuildProgram");
  command->add_option("--kernel", request.kernel, "Only the kernel of this name");
  command->add_option("--local-size", request.localSize, "The work-group size, such as 256 or 16,16")
      ->type_name("X[,Y[,Z]]")
      ->delimiter(',')
      ->expected(1, 3)
      ->allow_extra_args(false);
  const auto setListing = [&request](const std::string& form) {
    request.listing = form == "ir" ? abi::CodeForm::Ir : abi::CodeForm::Assembly;
  };
  command->add_option_function<std::string>("--emit", setListing, "Print the generated code instead")
      ->transform(CLI::IsMember({"ir", "asm"}, CLI::ignore_case));
  return command;
}

int runCommandLine(int argc, char** argv) {
  CLI::App app("Treadle: an open OpenCL stack", "treadle");
  app.set_version_flag("--version", "treadle " TREADLE_VERSION);
  app.require_subcommand(0, 1);

  const CLI::App* devicesCommand = app.add_subcommand("devices", "List Treadle's devices");

  const CLI::App* runCommand = app.add_subcommand("run", "Run a program with Treadle as its only OpenCL platform")
                                   ->footer("The program comes last: treadle run -- PROGRAM [ARGUMENT...]");
  ExplainRequest request;
  const CLI::App* explainCommand = addExplain(app, request);

  // The words after `run --` are the program's. CLI11 must not see them: it would take "[a,b]" for a list.
  char** const end = argv + argc;
  const bool runs = argc > 1 && argv[1] == runCommand->get_name();
  char** const separator = runs ? std::find(argv, end, std::string_view("--")) : end;
  try {
    app.parse(static_cast<int>(separator - argv), argv);
    if (app.get_subcommands().empty()) throw CLI::RequiredError("A command (devices, run or explain)");
    if (runs && end - separator < 2) throw CLI::RequiredError("A program, after --,");
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? EXIT_SUCCESS : kUsageStatus;
  }

  if (runs) return runOnTreadle({separator + 1, end});
  if (*devicesCommand) listDevices();
  if (*explainCommand) explain(request);
  if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to the standard output");
  return EXIT_SUCCESS;
}

}  // namespace
}  // namespace treadle::cli

int main(int argc, char** argv) {
  try {
    return treadle::cli::runCommandLine(argc, argv);
  } catch (const std::exception& error) {
    treadle::support::logAlways(error.what());
    return EXIT_FAILURE;
  }
}
