"""Runs the code in the manual, and follows its links.

A block's language says what is done with it, and nothing else marks it:

  python   A page's blocks run in order, as one program, in a folder that has the files that they name.
           With MPI it has four ranks.
  c        One that defines a kernel is compiled. It is also the file NAME.cl, after its first kernel.
           Any other is a host's, and is linked with the loader.
  console  Each `treadle explain` must print what follows it.
  sh       Each line that starts with `treadle` runs, unless it starts a program that the reader brings.
  cpp      Each runs. Besides its includes, it is the body of main, or a program that ends with `int main()`.

A block inside an HTML comment counts too, and so can prepare what readers need not see.
"""

import importlib.util
import os
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
import pytest
import treadle
from commands import BIN, run

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
COMPILER = os.environ.get("CXX", "c++")
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
KERNEL = re.compile(r"^(?:__)?kernel\b[^;{]*?\bvoid\s+(\w+)", re.MULTILINE)
CLASSIFIER = """
    <ir_version: 8, opset_import: ["": 17]>
    classifier (float[batch, 3, 224, 224] pixel_values) => (float[batch, 2] logits)
    <float[3, 2] weights = {1, 2, 3, 4, 5, 6}> {
        means = GlobalAveragePool(pixel_values)
        features = Flatten(means)
        logits = MatMul(features, weights)
    }"""


@dataclass
class Block:
    page: Path
    line: int
    text: str

    def __str__(self):
        return f"{self.page.relative_to(ROOT)}:{self.line}"


def blocks(language, pages=PAGES):
    return [
        Block(page, found.string.count("\n", 0, found.start(2)) + 1, textwrap.dedent(found[2]))
        for page in pages
        for found in FENCED.finditer(page.read_text())
        if found[1] == language
    ]


def name_of(page):
    return str(page.relative_to(ROOT))


KERNELS = [block for block in blocks("c") if KERNEL.search(block.text)]


def write_kernels(folder, page):
    """A page may name another's kernel, if it has none of that name."""
    for block in sorted(KERNELS, key=lambda block: block.page == page):
        (folder / f"{KERNEL.search(block.text)[1]}.cl").write_text(block.text)


def write_onnx(path):
    onnx.save(onnx.parser.parse_model(CLASSIFIER), path)


def write_mnn(path):
    # The `mnnconvert` command wraps this module, and also reports each use over the network.
    import _tools as mnn_tools

    write_onnx(source := path.with_suffix(".onnx"))
    mnn_tools.mnnconvert(["", "-f", "ONNX", "--modelFile", str(source), "--MNNModel", str(path)])


WRITERS = {
    ".onnx": write_onnx,
    ".mnn": write_mnn,
    ".npy": lambda path: np.save(path, np.ones((1, 3, 224, 224), "float32")),
    ".jpg": lambda path: shutil.copy(ROOT / "docs/pictures/source.jpg", path),
    ".png": lambda path: shutil.copy(ROOT / "docs/pictures/canny.png", path),
}


def write_named_files(folder, code):
    for name in set(re.findall(r"""["']([\w-]+\.\w+)["']""", code)):
        if write := WRITERS.get(Path(name).suffix):
            write(folder / name)


def check(folder, *command):
    environment = os.environ | {"OCL_ICD_VENDORS": str(BIN.parent / "lib/libtreadle-icd.so")}
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr


def uses_mpi(code):
    return re.search(r"\b(mpi4py|distributed)\b", code)


def what_is_lacking(code):
    if re.search(r"\btorch\b", code) and not importlib.util.find_spec("torch"):
        return "PyTorch"
    if re.search(r"""["'](gpu|cuda)["']|\.cuda\(""", code) and not treadle.Device().is_gpu:
        return "a GPU"
    if uses_mpi(code) and not importlib.util.find_spec("treadle.distributed"):
        return "MPI"
    return None


@pytest.mark.parametrize("page", [page for page in PAGES if blocks("python", [page])], ids=name_of)
def test_python_runs(page, tmp_path):
    code, skipped = "", []
    for block in blocks("python", [page]):
        if lacking := what_is_lacking(block.text):
            skipped.append(f"{block} needs {lacking}")
        else:
            # A traceback then has the page's own lines.
            code += "\n" * (block.line - 1 - code.count("\n")) + block.text
    write_kernels(tmp_path, page)
    write_named_files(tmp_path, code)
    python = [sys.executable, "-B"]
    if uses_mpi(code):
        python = [ROOT / "tests/harness/local_ranks", "4", *python, "-m", "mpi4py"]
    program = f"exec(compile({code!r}, {str(page)!r}, 'exec'))"
    check(tmp_path, *python, "-c", program)
    if skipped:
        pytest.skip("; ".join(skipped))


@pytest.mark.parametrize("block", KERNELS, ids=str)
def test_kernels_compile(block, tmp_path):
    (tmp_path / "kernel.cl").write_text(block.text)
    check(tmp_path, BIN / "treadle", "compile", "kernel.cl", "--isa", "avx2", "-o", "kernel.bin")


@pytest.mark.parametrize("block", [block for block in blocks("c") if block not in KERNELS], ids=str)
def test_host_code_links(block, tmp_path):
    (tmp_path / "host.c").write_text(block.text)
    flags = ["-xc", "-Wall", "-Werror", "-DCL_TARGET_OPENCL_VERSION=300", f"-I{ROOT}/include"]
    check(tmp_path, COMPILER, *flags, "-fPIC", "-shared", "host.c", "-lOpenCL", "-Wl,--no-undefined")


@pytest.mark.parametrize("block", [block for block in blocks("console") if "treadle explain" in block.text], ids=str)
def test_explanations_are_current(block, tmp_path, monkeypatch):
    write_kernels(tmp_path, block.page)
    monkeypatch.chdir(tmp_path)
    isa = re.search(r"width \d+ on (\w+)", block.text)[1]
    if run("devices", TREADLE_CPU_ISA=isa).returncode != 0:
        pytest.skip(f"the processor lacks {isa}")
    for words, expected in re.findall(r"^\$ \S*treadle (explain .*)\n((?:(?!\$ ).*\n)*)", block.text, re.MULTILINE):
        result = run(*shlex.split(words, comments=True), TREADLE_CPU_ISA=isa)
        assert (result.stdout + result.stderr).strip() == expected.strip()


COMMANDS = [
    line
    for block in blocks("sh")
    for line in block.text.splitlines()
    if line.startswith("treadle ") and not re.search(r" \./\w", line)
]


@pytest.mark.parametrize("line", sorted(set(COMMANDS)))
def test_commands_run(line, tmp_path):
    (tmp_path / "kernels.cl").write_text(KERNELS[0].text)
    (tmp_path / "photos").mkdir()
    WRITERS[".jpg"](tmp_path / "photos/one.jpg")
    words = shlex.split(line, comments=True)
    write_named_files(tmp_path, repr([word.split("=")[-1] for word in words]))
    if "in.npy" in words:
        np.save(tmp_path / "in.npy", np.ones((2, 3, 4)))
    check(tmp_path, BIN / "treadle", *words[1:])


def test_cpp_runs(tmp_path):
    """As one program, since the headers take most of the time."""
    include = re.compile(r"^#include .*$", re.MULTILINE)
    includes, definitions, calls = [], [], []
    for number, block in enumerate(blocks("cpp")):
        includes += include.findall(block.text)
        code = f'\n#line {block.line} "{block.page}"\n{include.sub("", block.text)}'
        # Only the real main may end without a return.
        unclosed = code.rstrip().removesuffix("}") if "int main()" in code else "int main() {" + code
        definitions.append(f"namespace block{number} {{{unclosed} return 0; }}}}")
        calls.append(f"if (block{number}::main() != 0) return 1;")
    source = "\n".join([*includes, *definitions, "int main() {", *calls, "}"])
    (tmp_path / "manual.cpp").write_text(source)
    write_kernels(tmp_path, None)
    write_named_files(tmp_path, source)

    flags = ["-std=c++20", f"-I{ROOT}/include", f"-I{ROOT}/include/compat"]
    flags += ["-isystem", os.environ.get("OPENCV_INCLUDE_DIR", "/usr/include/opencv4")]
    for folder in BIN.parent / "lib", BIN.parent / "lib/treadle/compat":
        flags += [f"-L{folder}", f"-Wl,-rpath,{folder}"]
    libraries = ["-ltreadle", "-lcuTranspose", "-lopencv_core", "-lOpenCL"]
    check(tmp_path, COMPILER, *flags, "manual.cpp", *libraries, "-o", "manual")
    check(tmp_path, "./manual")


def prose_of(page):
    return FENCED.sub("", page.read_text())


def anchors_of(page):
    """As GitHub makes them of headings."""
    headings = re.findall(r"^#+ (.*)$", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_resolve(page):
    def resolves(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors_of(target))

    links = re.findall(r"""(?:\]\(|\b(?:src|href)=")([^\s)"]+)""", re.sub(r"`[^`]*`", "", prose_of(page)))
    assert [link for link in links if not re.match(r"\w+:", link) and not resolves(link)] == []
