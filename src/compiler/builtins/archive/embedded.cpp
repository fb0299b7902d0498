#include <algorithm>
#include <span>

#include "compiler/builtins/archive/archive.hpp"

asm(".pushsection .rodata.builtins, \"a\"\n"
    ".balign 4\n"
    "kBuiltinArchive: .incbin \"" TREADLE_BUILTIN_ARCHIVE
    "\"\n"
    ".popsection");

extern "C" [[gnu::visibility("hidden")]] const treadle::compiler::ArchiveSymbolCount kBuiltinArchive[];

namespace treadle::compiler {

std::optional<std::string_view> findBuiltinModule(std::string_view name) {
  const std::span symbols(reinterpret_cast<const ArchiveSymbol*>(&kBuiltinArchive[1]), kBuiltinArchive[0]);
  const auto* contents = reinterpret_cast<const char*>(symbols.data() + symbols.size());
  const auto read = [&](ArchiveRange range) { return std::string_view(contents + range.offset, range.size); };

  const auto found = std::ranges::lower_bound(symbols, name, {}, [&](auto& symbol) { return read(symbol.name); });
  if (found == symbols.end() || read(found->name) != name) return std::nullopt;
  return read(found->module);
}

}  // namespace treadle::compiler
