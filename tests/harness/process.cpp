#include "harness/process.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <string_view>
#include <system_error>

#include "harness/files.hpp"

namespace treadle::test {
namespace {

std::string_view variableName(std::string_view entry) { return entry.substr(0, entry.find('=')); }

std::vector<std::string> environmentWith(const std::vector<std::string>& changes) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) entries.emplace_back(*entry);
  for (const std::string& change : changes) {
    std::erase_if(entries, [&](const std::string& entry) { return variableName(entry) == variableName(change); });
    if (change.find('=') != std::string::npos) entries.push_back(change);
  }
  return entries;
}

std::vector<char*> nullTerminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& string : strings) pointers.push_back(string.data());
  pointers.push_back(nullptr);
  return pointers;
}

bool redirect(int stream, const std::string& path, int mode) {
  return dup2(open(path.c_str(), mode | O_CLOEXEC), stream) == stream;
}

int waitFor(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw std::system_error(errno, std::generic_category(), "waitpid");
  }
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

}  // namespace

ProcessResult runProcess(std::vector<std::string> command, const ProcessOptions& options) {
  // Files, unlike pipes, never fill up while nobody reads.
  const TemporaryFolder streams;
  const std::string input = streams.write("input", options.input);
  const std::string output = streams.write("output", "");
  const std::string errors = streams.write("errors", "");

  // The caller may have threads, so the child must not allocate.
  std::vector<std::string> environment = environmentWith(options.environment);
  const std::vector<char*> arguments = nullTerminated(command);
  const std::vector<char*> variables = nullTerminated(environment);

  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "fork");
  if (child == 0) {
    alarm(options.timeoutSeconds);
    if (redirect(STDIN_FILENO, input, O_RDONLY) && redirect(STDOUT_FILENO, output, O_WRONLY) &&
        redirect(STDERR_FILENO, errors, O_WRONLY) && (options.folder.empty() || chdir(options.folder.c_str()) == 0)) {
      execvpe(arguments.front(), arguments.data(), variables.data());
    }
    _exit(127);
  }
  const int status = waitFor(child);
  return {.status = status, .output = readFile(output), .errors = readFile(errors)};
}

}  // namespace treadle::test
