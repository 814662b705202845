# /// script
# requires-python = "==3.11.*"
# ///
"""Builds the zip for Windows, on Debian or Ubuntu. It needs micromamba and uv. See docs/contributing.md."""

import compileall
import json
import os
import shutil
import subprocess
import tempfile
import tomllib
from argparse import ArgumentParser
from collections.abc import Container, Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parent.parent
# The same as runs this script, which compiles for it. Python 3.12 crashes in Wine 8, where CI tries the zip.
PYTHON = "3.11"
# Earlier ones can damage a database: https://sqlite.org/wal.html#walresetbug
SQLITE = "libsqlite>=3.51.3"

# What is taken from each conda package. Windows 10 has the rest of the C runtime itself.
NATIVE_FILES = {
    "python": ["python.exe", "python3.dll", "python311.dll", "DLLs/*.pyd"],
    "vc14_runtime": ["vcruntime140.dll"],
    "bzip2": ["Library/bin/libbz2.dll"],
    "libexpat": ["Library/bin/libexpat.dll"],
    "libffi": ["Library/bin/ffi-8.dll"],
    "liblzma": ["Library/bin/liblzma.dll"],
    "libsqlite": ["Library/bin/sqlite3.dll"],
    "libzlib": ["Library/bin/zlib.dll"],
    "openssl": ["Library/bin/libcrypto-3-x64.dll", "Library/bin/libssl-3-x64.dll"],
}
UNUSED_IN_PYTHON = [
    *("DLLs/*test*", "DLLs/xx*", "DLLs/_tkinter.pyd", "DLLs/_msi.pyd", "DLLs/winsound.pyd"),
    *("Lib/site-packages", "Lib/test", "Lib/ensurepip", "Lib/venv", "Lib/distutils", "Lib/lib2to3"),
    *("Lib/idlelib", "Lib/tkinter", "Lib/turtle*", "Lib/msilib", "Lib/pydoc_data", "Lib/**/__pycache__"),
]
UNUSED_IN_PACKAGES = [
    # These name the computer that built them.
    *("bin", "*.dist-info/direct_url.json", "*.dist-info/uv_*.json", "*.dist-info/RECORD"),
    *("share", ".lock", "*/tests", "**/*.po", "**/*.pyi", "**/*.pyx", "**/*.pxd", "**/*.pxi", "**/*.h"),
    *("django/contrib/gis", "django/contrib/admindocs", "django/contrib/flatpages", "ninja/static"),
    *("lxml/objectify.*", "lxml/isoschematron", "PIL/_imagingft.*", "PIL/_imagingtk.*"),
]
# The libraries in pillow-heif and lxml are under these, but their wheels only link to them.
GNU_LICENCES = [Path("/usr/share/common-licenses", name) for name in ("GPL-2", "GPL-3", "LGPL-2.1", "LGPL-3")]
# Python, pillow-heif and winloop hold these without their notices. A package for any platform has those.
INNER_LIBRARIES = {"libmpdec": "win-64", "libwinpthread": "win-64", "libuv": "linux-64"}
# With this file beside it, Python imports from nowhere else. The launchers' -I has it ignore PYTHON* too.
SEARCH_PATH = "python311.zip\n.\npackages\n"
LAUNCHERS = {"Babylon Desk.cmd": "serve", "Babylon Desk demo.cmd": "demo"}


def build(output: Path) -> Path:
    version = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    archive = output / f"babylon-desk-{version}-windows.zip"
    with tempfile.TemporaryDirectory(prefix="babylon-build-") as scratch:
        conda, bundle = Path(scratch, "conda"), Path(scratch, "bundle")
        program = bundle / "program"
        program.mkdir(parents=True)
        add_python(conda, program)
        add_packages(program / "packages")
        add_licences(conda, program / "packages", bundle / "Licences")
        add_launchers(bundle)
        names = [file.relative_to(program).as_posix() for file in files_in(program)]
        (program / "contents.txt").write_text("\n".join(names), "utf-8")
        output.mkdir(parents=True, exist_ok=True)
        # With no folder around it all, since Windows makes one as it extracts.
        write_zip(archive, bundle)
    return archive


def fetch(conda: Path, platform: str, *packages: str) -> None:
    place = ["--platform", platform, "--prefix", str(conda), "--channel", "conda-forge"]
    subprocess.run(["micromamba", "create", "--quiet", "--yes", *place, *packages], check=True)


def add_python(conda: Path, program: Path) -> None:
    fetch(conda, "win-64", f"python={PYTHON}", SQLITE)
    remove(matching(conda, UNUSED_IN_PYTHON))
    for patterns in NATIVE_FILES.values():
        for file in matching(conda, patterns):
            shutil.copy(file, program)
    compile_all(conda / "Lib")
    write_zip(program / "python311.zip", conda / "Lib")
    (program / "python311._pth").write_text(SEARCH_PATH, "ascii")


def add_packages(packages: Path) -> None:
    target = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON]
    place = ["--target", str(packages), "--link-mode", "copy", "--reinstall-package", "babylon-desk"]
    # The minifiers have no Windows wheels. With no compiler, they build as plain Python.
    no_compiler = os.environ | {"CC": "false"}
    subprocess.run(
        ["uv", "pip", "install", "--quiet", *target, *place, CHECKOUT], env=no_compiler, check=True
    )
    remove(matching(packages, UNUSED_IN_PACKAGES))
    ours = {"en", *(path.parts[-3].partition("_")[0] for path in packages.glob("babylon/locale/**/*.mo"))}
    catalogues = matching(packages, ["django/**/locale/*/LC_MESSAGES", "axes/locale/*/LC_MESSAGES"])
    remove(path.parent for path in catalogues if path.parent.name.partition("_")[0] not in ours)
    compile_all(packages)


def compile_all(folder: Path) -> None:
    """Bytecode replaces the source: the folder may be read-only, and each file is slow to extract."""
    if not compileall.compile_dir(folder, quiet=1, legacy=True, stripdir=str(folder)):
        raise SystemExit(f"Something in {folder} could not be compiled.")
    remove(folder.glob("**/*.py"))


def add_licences(conda: Path, packages: Path, licences: Path) -> None:
    index = []
    for name, terms, files in (
        *conda_licences(conda, NATIVE_FILES),
        *inner_licences(conda.parent),
        *package_licences(packages),
        *script_licences(packages),
    ):
        index.append(f"{name}: {terms}")
        for file, place in files:
            (licences / name / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, licences / name / place)
    for file in GNU_LICENCES:
        shutil.copy(file, licences / f"{file.name}.txt")
    preface = (HERE / "licences.txt").read_text("utf-8")
    write_for_windows(licences / "Contents.txt", "\n".join([preface, *sorted(index, key=str.lower), ""]))


# A name, its terms in a few words, and each of its files with the place to copy it to.
Licence = tuple[str, str, list[tuple[Path, Path]]]


def conda_licences(conda: Path, names: Container[str]) -> Iterator[Licence]:
    for file in conda.glob("conda-meta/*.json"):
        record = json.loads(file.read_text("utf-8"))
        if record["name"] in names:
            folder = Path(record["extracted_package_dir"], "info", "licenses")
            files = [(file, file.relative_to(folder)) for file in files_in(folder)]
            yield f"{record['name']} {record['version']}", record["license"], files


def inner_licences(scratch: Path) -> Iterator[Licence]:
    for name, platform in INNER_LIBRARIES.items():
        fetch(scratch / name, platform, "--no-deps", name)
        # The version that was fetched is not the one in the zip.
        [(_, terms, files)] = conda_licences(scratch / name, [name])
        yield name, terms, files


def package_licences(packages: Path) -> Iterator[Licence]:
    for folder in packages.glob("*.dist-info"):
        [package] = distributions(name=folder.name.partition("-")[0], path=[str(packages)])
        # An SBOM lists the libraries that are compiled into a wheel, with the licence of each.
        found = matching(folder, ["LICEN[CS]E*", "licenses/**/*", "sboms/*"])
        files = [(file, file.relative_to(folder)) for file in found if file.is_file()]
        if not files:
            raise SystemExit(f"{package.name} comes with no licence.")
        terms = package.metadata.get_all("License-Expression", ["see its folder"])[0]
        yield f"{package.name} {package.version}", terms, files


def script_licences(packages: Path) -> Iterator[Licence]:
    admin = packages / "django/contrib/admin/static/admin"
    for file in admin.glob("js/vendor/*/LICENSE*"):
        yield file.parent.name, "MIT", [(file, Path(file.name))]
    yield "Django's admin icons", "see its folder", [(admin / "img/LICENSE", Path("LICENSE"))]
    yield "htmx", "0BSD, which asks for no notice", []


def add_launchers(bundle: Path) -> None:
    launcher = (HERE / "launcher.cmd").read_text("ascii")
    for name, command in LAUNCHERS.items():
        write_for_windows(bundle / name, launcher.replace("{command}", command))
    write_for_windows(bundle / "Read me.txt", (HERE / "read-me.txt").read_text("utf-8"))
    write_for_windows(bundle / "program/babylon.cmd", (HERE / "babylon.cmd").read_text("ascii"))
    for name in ("start.py", "double_click.py"):
        shutil.copy(HERE / name, bundle / "program")


def write_for_windows(file: Path, text: str) -> None:
    file.write_text(text, "utf-8", newline="\r\n")


def write_zip(archive: Path, folder: Path) -> None:
    with ZipFile(archive, "w", ZIP_DEFLATED, strict_timestamps=False) as zipped:
        for file in files_in(folder):
            zipped.write(file, file.relative_to(folder))


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def matching(folder: Path, patterns: Iterable[str]) -> list[Path]:
    return [path for pattern in patterns for path in folder.glob(pattern)]


def remove(paths: Iterable[Path]) -> None:
    for path in list(paths):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=CHECKOUT / "dist", help="where to put it")
    print(build(parser.parse_args().folder))
