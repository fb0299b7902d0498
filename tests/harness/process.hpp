// Runs a child process to its end. The driver reads its settings once, so a test of a setting needs a process.
#pragma once

#include <string>
#include <vector>

namespace treadle::test {

struct ProcessOptions {
  std::vector<std::string> environment;  ///< "NAME=value" sets a variable for the child, and "NAME" removes it.
  std::string input;                     ///< Its standard input.
  std::string folder;                    ///< Its working folder, if not ours.
  unsigned timeoutSeconds = 300;         ///< After which it gets SIGALRM.
};

struct ProcessResult {
  int status = 0;  ///< As a shell reports it: the exit code, 128 plus a signal, or 127 if it could not start.
  std::string output;
  std::string errors;
};

/// Runs `command`, a program (looked up in PATH) and its arguments, with no shell in between.
ProcessResult runProcess(std::vector<std::string> command, const ProcessOptions& options = {});

}  // namespace treadle::test
