"""Joins each page's scripts, and its styles, into one file as they are collected.

The sources are standard modules and style sheets, which also work unjoined. But small files compress badly:
sent one by one, a GM's page is over its limit of 50 kB.
"""

import posixpath
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from servestatic.storage import CompressedStaticFilesStorage

# Every page loads it, so the other scripts take from it the modules that it holds.
BASE_SCRIPT = "js/typing/submit.js"

CSS_IMPORT = re.compile(r'^@import "(?P<path>.+)";$', re.MULTILINE)
JS_IMPORT = re.compile(r'^import (?:\{(?:\s+\w+,)*(?: \w+)?\s\} from )?"(?P<path>.+)";$', re.MULTILINE)
JS_EXPORT = re.compile(r"^export (?=(?:const|function|async function) (\w+))", re.MULTILINE)


class JoiningStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def post_process(self, paths: dict[str, Any], dry_run: bool = False, **options: Any) -> Iterator[Any]:
        if not dry_run:
            ours = [name for name in paths if Path(name).parts[0] in ("css", "js")]
            sources = {Path(name).as_posix(): Path(self.path(name)).read_text("utf-8") for name in ours}
            for name, text in join_files(sources).items():
                Path(self.path(name)).write_text(text, "utf-8")
        yield from super().post_process(paths, dry_run, **options)


def join_files(sources: Mapping[str, str]) -> dict[str, str]:
    """The new text of each file that imports others, except a script that is itself imported."""
    imported = {path for name in sources for path in _imports(name, sources)}
    return {
        name: _join_styles(name, sources) if name.endswith(".css") else _join_scripts(name, sources)
        for name in sources
        if _imports(name, sources) and (name.endswith(".css") or name not in imported)
    }


def _join_styles(entry: str, sources: Mapping[str, str]) -> str:
    return "".join(CSS_IMPORT.sub("", sources[name]) for name in _in_load_order(entry, sources))


def _join_scripts(entry: str, sources: Mapping[str, str]) -> str:
    """Each module keeps its own scope, and its exports become constants that the later ones can see."""
    in_base = _in_load_order(BASE_SCRIPT, sources)
    own = [name for name in _in_load_order(entry, sources) if name not in in_base]
    exports = _exports(in_base + own, sources)
    if repeated := {name for name in exports if exports.count(name) > 1}:
        raise ValueError(f"{entry} can't be joined, because two modules export {min(repeated)}")
    if entry == BASE_SCRIPT:
        script = "".join(_as_statement(name, sources) for name in in_base)
        return f"{script}export {{ {', '.join(exports)} }};\n"
    imports = [match[0] for name in own for match in JS_IMPORT.finditer(sources[name])]
    wanted = set(re.findall(r"\w+", " ".join(imports)))
    from_base = ", ".join(name for name in _exports(in_base, sources) if name in wanted)
    start = f'import {{ {from_base} }} from "{"../" * entry.count("/")}{BASE_SCRIPT}";\n'
    return start + "".join(_as_statement(name, sources) for name in own)


def _as_statement(name: str, sources: Mapping[str, str]) -> str:
    body = JS_EXPORT.sub("", JS_IMPORT.sub("", sources[name]))
    if unsupported := re.search(r"^(import|export) .*", body, re.MULTILINE):
        raise ValueError(f"{name} can't be joined, because of this line: {unsupported[0]}")
    exports = ", ".join(_exports([name], sources))
    return f"// {name}\nconst [{exports}] = (() => {{\n{body}\nreturn [{exports}];\n}})();\n"


def _exports(names: list[str], sources: Mapping[str, str]) -> list[str]:
    return [export for name in names for export in JS_EXPORT.findall(sources[name])]


def _in_load_order(name: str, sources: Mapping[str, str]) -> list[str]:
    """As a browser runs them: each file once, after those that it imports."""
    before = [each for path in _imports(name, sources) for each in _in_load_order(path, sources)]
    return list(dict.fromkeys([*before, name]))


def _imports(name: str, sources: Mapping[str, str]) -> list[str]:
    pattern = CSS_IMPORT if name.endswith(".css") else JS_IMPORT
    return [_resolve(name, match["path"]) for match in pattern.finditer(sources[name])]


def _resolve(importer: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))
