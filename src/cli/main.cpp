// The command line: its grammar, and the one place where errors become messages.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <regex>
#include <stdexcept>
#include <string_view>

#include "cli/commands.hpp"
#include "nn/names.hpp"
#include "support/isa_names.hpp"
#include "support/log.hpp"
#include "support/parts.hpp"

namespace treadle::cli {
namespace {

constexpr int kUsageStatus = 2;

void addInput(CLI::App& command, Input& input) {
  command.add_option("FILE", input.path, "OpenCL C source, or SPIR-V if it ends in .spv")->required();
  command.add_option("--options", input.buildOptions, "Build options, as for clBuildProgram");
}

void addEmit(CLI::App& command, std::optional<abi::CodeForm>& listing) {
  const auto setListing = [&listing](const std::string& form) {
    listing = form == "ir" ? abi::CodeForm::Ir : abi::CodeForm::Assembly;
  };
  command.add_option_function<std::string>("--emit", setListing, "Give the generated code instead")
      ->transform(CLI::IsMember({"ir", "asm"}, CLI::ignore_case));
}

CLI::IsMember isIsaName() {
  return CLI::IsMember(std::vector<std::string>(support::kIsaNames.begin(), support::kIsaNames.end()),
                       CLI::ignore_case);
}

CLI::App* addRun(CLI::App& app, RunRequest& request) {
  CLI::App* command = app.add_subcommand("run", "Run a program with Treadle as its only OpenCL platform");
  command->footer("The program comes last: treadle run -- PROGRAM [ARGUMENT...]");
  command->add_option("--trace", request.tracePath, "Write a timeline for Perfetto, and print the time per kernel")
      ->type_name("FILE")
      ->check([](const std::string& path) { return path.empty() ? "the file has no name" : ""; });
  command->add_flag("--as-gpu", request.asGpu, "Report the CPU as a GPU");
  return command;
}

CLI::App* addExplain(CLI::App& app, ExplainRequest& request) {
  CLI::App* command = app.add_subcommand("explain", "Show how the kernels of a file are vectorized");
  addInput(*command, request.input);
  command->add_option("--kernel", request.kernel, "Only the kernel of this name");
  command->add_option("--local-size", request.localSize, "The work-group size, such as 256 or 16,16")
      ->type_name("X[,Y[,Z]]")
      ->delimiter(',')
      ->expected(1, 3)
      ->allow_extra_args(false);
  command->add_option("--isa", request.isa, "For this instruction set, which need not be present")
      ->transform(isIsaName());
  addEmit(*command, request.listing);
  return command;
}

std::uint32_t parseArchitecture(const std::string& name) {
  std::smatch parts;
  if (!std::regex_match(name, parts, std::regex("sm_([0-9]{2,3})a?", std::regex::icase)) ||
      std::stoul(parts[1]) < abi::kOldestArchitecture) {
    throw CLI::ValidationError("--target", name + " is not sm_70 or a later architecture");
  }
  return std::stoul(parts[1]);
}

CLI::App* addCompile(CLI::App& app, CompileRequest& request) {
  CLI::App* command = app.add_subcommand("compile", "Make a program binary that also runs without the compiler");
  addInput(*command, request.input);
  command->add_option("-o,--output", request.outputPath, "The file to write")->type_name("FILE");
  CLI::Option* isa = command->add_option("--isa", request.isas, "Only these instruction sets, such as avx2,avx512")
                         ->delimiter(',')
                         ->allow_extra_args(false)
                         ->transform(isIsaName());
  const auto setTarget = [&request](const std::string& name) { request.architecture = parseArchitecture(name); };
  command->add_option_function<std::string>("--target", setTarget, "For an NVIDIA GPU, such as sm_90")
      ->type_name("sm_NN")
      ->excludes(isa);
  addEmit(*command, request.listing);
  return command;
}

void addDevice(CLI::App& command, std::string& selector) {
  command.add_option("--device", selector, "cpu, gpu, or a part of the name of any driver's device");
}

CLI::App* addTranspose(CLI::App& app, TransposeRequest& request) {
  CLI::App* command = app.add_subcommand("transpose", "Permute the axes of the array in a .npy file");
  command->add_option("IN", request.inputPath, "In C or Fortran order, and in either byte order")->required();
  command->add_option("OUT", request.outputPath, "In C order, with the same type")->required();
  command->add_option("--axes", request.axes, "As for numpy.transpose, such as 2,0,1; without it, they are reversed")
      ->type_name("A,B,...")
      ->delimiter(',')
      ->allow_extra_args(false);
  addDevice(*command, request.device);
  return command;
}

CLI::App* addImage(CLI::App& app, ImageRequest& request) {
  CLI::App* command = app.add_subcommand("image", "Apply steps to a PNG or JPEG file, or to those of a folder");
  if constexpr (support::kHasImage) command->footer(describeImageSteps);
  command->add_option("IN", request.inputPath, "A file or a folder")->required();
  command->add_option("OUT", request.outputPath, "A file that ends in .png, .jpg or .jpeg, or a folder")->required();
  command->add_option("STEP", request.steps, "Such as resize:640x480 or gaussian_blur:5");
  command->add_option("--quality", request.quality, "Of JPEG")->check(CLI::Range(1, 100))->capture_default_str();
  addDevice(*command, request.device);
  return command;
}

std::map<std::string, std::string> parseInputPaths(const std::vector<std::string>& words) {
  std::map<std::string, std::string> paths;
  for (const std::string& word : words) {
    const std::size_t sign = word.find('=');
    if (sign == std::string::npos) throw CLI::ValidationError("--input", word + " is not NAME=FILE");
    const std::string name = word.substr(0, sign);
    if (!paths.emplace(name, word.substr(sign + 1)).second)
      throw CLI::ValidationError("--input", name + " is given twice");
  }
  return paths;
}

CLI::App* addInfer(CLI::App& app, InferRequest& request) {
  CLI::App* command = app.add_subcommand("infer", "Run a neural network on the arrays in .npy files");
  command->add_option("MODEL", request.modelPath, "An ONNX or MNN file")->required();
  const auto setInputs = [&request](const std::vector<std::string>& words) {
    request.inputPaths = parseInputPaths(words);
  };
  command->add_option_function<std::vector<std::string>>("--input", setInputs, "Once for each of the model's inputs")
      ->type_name("NAME=FILE")
      ->allow_extra_args(false);
  command->add_option("--output", request.outputFolder, "The folder that gets a .npy file for each output")
      ->type_name("DIR")
      ->required();
  command->add_option("--precision", request.precision, "In which the weights are stored")
      ->check(CLI::IsMember(std::vector<std::string>(nn::kPrecisions.begin(), nn::kPrecisions.end()), CLI::ignore_case))
      ->capture_default_str();
  command->add_option("--block", request.block, "So many input channels share a scale in int8 and int4; 0 for all");
  command->add_option("--storage", request.storage, "Where convolutions read from: buffers or images")
      ->capture_default_str();
  command->add_option("--tune", request.tuningSeconds, "The most seconds to spend on finding faster forms of layers");
  command->add_flag("--profile", request.profiles, "Print the device's time for each layer");
  command->add_flag("--check", request.checks, "Print the first layer that departs from float32");
  addDevice(*command, request.device);
  return command;
}

CLI::App* addTune(CLI::App& app, TuneRequest& request) {
  CLI::App* command = app.add_subcommand("tune", "Find and save the fastest parameters of the libraries' kernels");
  command->add_option("--seconds", request.seconds, "The time to spend at most")->capture_default_str();
  addDevice(*command, request.device);
  return command;
}

CLI::App* onlyIf(bool isBuilt, CLI::App* command) {
  if (isBuilt) return command;
  // Without a group it is not in the help.
  return command->group("")->preparse_callback(
      [command](std::size_t) { throw std::runtime_error("this build leaves out treadle " + command->get_name()); });
}

/// The commands that a build leaves out with their library.
struct LibraryCommands {
  CLI::App& app;
  TransposeRequest transposeRequest;
  ImageRequest imageRequest;
  InferRequest inferRequest;
  TuneRequest tuneRequest;
  const CLI::App* transposeCommand = onlyIf(support::kHasTranspose, addTranspose(app, transposeRequest));
  const CLI::App* imageCommand = onlyIf(support::kHasImage, addImage(app, imageRequest));
  const CLI::App* inferCommand = onlyIf(support::kHasNn, addInfer(app, inferRequest));
  const CLI::App* tuneCommand = onlyIf(support::kHasBlas, addTune(app, tuneRequest));

  void runChosen() const {
    if constexpr (support::kHasTranspose) {
      if (*transposeCommand) transposeFile(transposeRequest);
    }
    if constexpr (support::kHasImage) {
      if (*imageCommand) convertImages(imageRequest);
    }
    if constexpr (support::kHasNn) {
      if (*inferCommand) infer(inferRequest);
    }
    if constexpr (support::kHasBlas) {
      if (*tuneCommand) tuneDevice(tuneRequest);
    }
  }
};

int runCommandLine(int argc, char** argv) {
  CLI::App app("Treadle: an open OpenCL stack", "treadle");
  app.set_version_flag("--version", "treadle " TREADLE_VERSION);
  app.require_subcommand(0, 1);

  const CLI::App* devicesCommand = app.add_subcommand("devices", "List Treadle's devices");
  const CLI::App* doctorCommand = app.add_subcommand("doctor", "Check the installation, and say how to mend it");
  RunRequest runRequest;
  const CLI::App* runCommand = addRun(app, runRequest);
  ExplainRequest explainRequest;
  const CLI::App* explainCommand = addExplain(app, explainRequest);
  CompileRequest compileRequest;
  const CLI::App* compileCommand = addCompile(app, compileRequest);
  CLI::App* cacheCommand = app.add_subcommand("cache", "Show the cache of compiled programs");
  bool clears = false;
  cacheCommand->add_flag("--clear", clears, "Empty it first");
  LibraryCommands libraryCommands{.app = app};
  const CLI::App* serveCommand = app.add_subcommand("serve", "Offer this machine's devices to other machines");

  // The server is a program of its own, which reads its own options.
  if (argc > 1 && argv[1] == serveCommand->get_name()) return becomeServer({argv + 2, argv + argc});

  // The words after `run --` are the program's. CLI11 must not see them: it would take "[a,b]" for a list.
  char** const end = argv + argc;
  const bool runs = argc > 1 && argv[1] == runCommand->get_name();
  char** const separator = runs ? std::find(argv, end, std::string_view("--")) : end;
  try {
    app.parse(static_cast<int>(separator - argv), argv);
    if (app.get_subcommands().empty())
      throw CLI::RequiredError(
          "A command (devices, doctor, run, explain, compile, cache, transpose, image, infer, tune or serve)");
    if (runs && end - separator < 2) throw CLI::RequiredError("A program, after --,");
    if (*compileCommand && !compileRequest.listing && compileRequest.outputPath.empty())
      throw CLI::RequiredError("-o FILE");
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? EXIT_SUCCESS : kUsageStatus;
  }

  if (runs) {
    runRequest.command.assign(separator + 1, end);
    return runOnTreadle(std::move(runRequest));
  }
  if (*devicesCommand) listDevices();
  if (*doctorCommand) examine();
  if (*explainCommand) explain(explainRequest);
  if (*compileCommand) compile(compileRequest);
  if (clears) clearCache();
  if (*cacheCommand) showCache();
  libraryCommands.runChosen();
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
