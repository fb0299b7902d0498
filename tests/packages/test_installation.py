"""What `cmake --install` gives, after it has been moved."""

import os
import re
import shlex
import shutil
from pathlib import Path

import pytest
from programs import ROOT, SQUARES, TRANSPOSED, build_consumer, run, run_bare

BUILD = Path(os.environ["TREADLE_BUILD"])


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installation")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    yield (folder / "first").rename(folder / "a moved tree")
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def consumer(prefix, tmp_path_factory):
    return build_consumer(prefix, tmp_path_factory.mktemp("consumer") / "project")


def binaries(prefix):
    files = (path for path in prefix.rglob("*") if path.is_file() and not path.is_symlink())
    return [path for path in files if path.open("rb").read(4) == b"\x7fELF"]


def exports(library):
    lines = run("nm", "--dynamic", "--defined-only", "--demangle", library).splitlines()
    return {line.split(maxsplit=2)[2] for line in lines}


def test_a_program_links_the_shared_library_through_cmake(prefix, consumer):
    assert "[libtreadle.so.0]" in run("readelf", "--dynamic", consumer / "with_treadle")
    assert run_bare(consumer / "with_treadle").endswith(TRANSPOSED)


def test_a_program_links_the_static_library_through_cmake(prefix, consumer):
    assert "libtreadle" not in run("readelf", "--dynamic", consumer / "with_static")
    assert run_bare(consumer / "with_static", OCL_ICD_VENDORS=prefix / "lib/libtreadle-icd.so").endswith(TRANSPOSED)
    assert "there is no OpenCL device" in run_bare(consumer / "with_static", status=1)


def test_a_program_links_through_pkg_config(prefix, consumer, tmp_path):
    def flags(*options):
        return shlex.split(run("pkg-config", *options, "treadle", PKG_CONFIG_PATH=prefix / "lib/pkgconfig"))

    run(os.environ["CXX"], "-std=c++20", "-E", "-o", os.devnull, consumer / "arrays.cpp", *flags("--cflags"))
    run(os.environ["CXX"], next(consumer.rglob("arrays.cpp.o")), "-o", tmp_path / "arrays", *flags("--libs"))
    assert run_bare(tmp_path / "arrays", LD_LIBRARY_PATH=prefix / "lib").endswith(TRANSPOSED)

    static = ["-l:libtreadle.a" if flag == "-ltreadle" else flag for flag in flags("--static", "--libs")]
    run(os.environ["CXX"], next(consumer.rglob("arrays.cpp.o")), "-o", tmp_path / "static", *static)
    assert run_bare(tmp_path / "static", OCL_ICD_VENDORS=prefix / "lib/libtreadle-icd.so").endswith(TRANSPOSED)


def test_a_program_links_the_driver_with_no_loader(tmp_path):
    source = tmp_path / "name.c"
    source.write_text("""
        #include <CL/cl.h>
        #include <stdio.h>
        int main(void) {
          cl_device_id device;
          clGetDeviceIDs(NULL, CL_DEVICE_TYPE_CPU, 1, &device, NULL);
          const char* text = "kernel void k() {}";
          cl_program program = clCreateProgramWithSource(clCreateContext(0, 1, &device, 0, 0, 0), 1, &text, 0, 0);
          char names[8] = "";
          clBuildProgram(program, 0, 0, 0, 0, 0);
          clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, sizeof names, names, 0);
          puts(names);
        }""")
    run(
        os.environ["CC"],
        "-DCL_TARGET_OPENCL_VERSION=300",
        source,
        "-o",
        tmp_path / "name",
        f"-L{BUILD}/lib",
        "-ltreadle-opencl",
    )
    assert run_bare(tmp_path / "name", LD_LIBRARY_PATH=BUILD / "lib") == "k\n"
    declared = set(re.findall(r"^(cl[A-Z]\w+)\(", Path("/usr/include/CL/cl.h").read_text(), re.MULTILINE))
    assert len(declared) > 100
    assert declared <= exports(BUILD / "lib/libtreadle-opencl.so")


def test_the_drop_ins_lie_apart_from_the_systems_libraries(prefix):
    assert {path.parent for path in prefix.rglob("libclblast*")} == {prefix / "lib/treadle/compat"}
    assert [path.name for path in (prefix / "include").iterdir()] == ["treadle"]
    folder = run("pkg-config", "--cflags", "clblast", PKG_CONFIG_PATH=prefix / "lib/treadle/compat/pkgconfig")
    assert Path(shlex.split(folder)[0].removeprefix("-I"), "clblast.h").exists()


def test_binaries_are_hardened_and_name_no_folder_of_the_build(prefix):
    assert len(binaries(prefix)) >= 9
    for path in binaries(prefix):
        headers = run("readelf", "--wide", "--dynamic", "--program-headers", "--dyn-syms", path)
        assert "GNU_RELRO" in headers and "BIND_NOW" in headers and "__stack_chk_fail" in headers, path
        assert re.search(r"GNU_STACK.* RW ", headers), path
        assert all(folder.startswith("$ORIGIN") for folder in re.findall(r"runpath: \[(.*)\]", headers)), path


@pytest.mark.parametrize("name", sorted(path.stem for path in (ROOT / "tests/packages/symbols").iterdir()))
def test_the_recorded_symbols_are_exported_and_no_others(prefix, name):
    """A line may be added to a record, and never removed."""
    libraries = list(prefix.rglob(name))
    if not libraries and "distributed" in name:
        pytest.skip("the build has no MPI")
    public = {symbol.removesuffix("@@TREADLE_0") for symbol in exports(libraries[0]) if "TREADLE_PRIVATE" not in symbol}
    assert public == set((ROOT / f"tests/packages/symbols/{name}.txt").read_text().splitlines())


def test_the_doctor_runs_each_device_and_explains_each_fault(prefix, tmp_path):
    crashing = tmp_path / "crashing.c"
    crashing.write_text("void* clGetExtensionFunctionAddress(const char* name) { __builtin_trap(); }")
    run(os.environ["CC"], "-shared", crashing, "-o", tmp_path / "libcrashing.so")
    for name, library in enumerate(["libpocl.so.2", "libmissing.so", tmp_path / "libcrashing.so"]):
        (tmp_path / f"{name}.icd").write_text(f"{library}\r\n")

    report = run(
        prefix / "bin/treadle",
        "doctor",
        TREADLE_CACHE_DIR=tmp_path / "cache",
        OCL_ICD_VENDORS=tmp_path,
        CUDA_VISIBLE_DEVICES="",
    )
    assert re.search(r"ok  CPU\n.*: runs a kernel\n", report)
    assert re.search(r"no  NVIDIA GPUs\n.*there is no GPU device: (.*\n)+? +To mend it: ", report)
    assert re.search(r"ok  loader\n.*libOpenCL", report)
    assert re.search(r"ok  driver libpocl.so.2\n.*: runs a kernel\n", report)
    assert re.search(r"no  driver libmissing.so\n.*No such file.*\n +To mend it: ", report)
    assert re.search(r"no  driver .*libcrashing.so\n +it crashed: ", report)
    assert (
        f"no  Treadle is registered\n      To mend it: start programs with `treadle run --`, or write {prefix}/"
        in report
    )


def test_the_doctor_fails_only_if_no_device_works(prefix):
    treadle = prefix / "bin/treadle"
    assert "ok  Treadle is registered" in run_bare(treadle, "run", "--", treadle, "doctor")
    report = run_bare(treadle, "doctor", TREADLE_DEVICES="none", TREADLE_PROXY="libmissing.so", status=1)
    assert "TREADLE_DEVICES hides it" in report and "libmissing.so is left out" in report
    assert "no device works" in report


def test_the_runtime_alone_runs_binaries(prefix, tmp_path):
    (tmp_path / "k.cl").write_text(SQUARES)
    run_bare(prefix / "bin/treadle", "compile", tmp_path / "k.cl", "-o", tmp_path / "k.bin")
    run("cmake", "--install", BUILD, "--prefix", tmp_path, "--component", "runtime")
    for binary in tmp_path / "k.bin", ROOT / "tests/packages/machine_code_1.bin":
        output = run_bare(BUILD / "tests/bin/run_kernel", binary, OCL_ICD_VENDORS=tmp_path / "lib/libtreadle-icd.so")
        assert "EMBEDDED_PROFILE" in output and "0 1 4 9 16 25" in output
