// How the sanitizers treat every test program. Their runtimes look these functions up; without one, nothing does.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,misc-use-internal-linkage)
#pragma GCC visibility push(default)
extern "C" {

// Tests ask for more memory than there is, and expect a kernel that strays to end with SIGSEGV.
const char* __asan_default_options() { return "allocator_may_return_null=1:handle_segv=0"; }

// The child of a fork may start threads.
const char* __tsan_default_options() {
  return "allocator_may_return_null=1:handle_segv=0:die_after_fork=0:halt_on_error=1";
}

const char* __ubsan_default_options() { return "print_stacktrace=1:handle_segv=0"; }

// The oracle of the generated kernels is not under test.
const char* __lsan_default_suppressions() { return "leak:liboclgrind\n"; }
const char* __tsan_default_suppressions() { return "race:liboclgrind\n"; }
}
#pragma GCC visibility pop
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,misc-use-internal-linkage)
