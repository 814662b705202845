import gzip
import re
from pathlib import Path

import pytest
from django.core.management import call_command

from babylon.server.static_storage import BASE_SCRIPT, join_files

BASE = {
    BASE_SCRIPT: 'import { shared } from "../shared.js";\nshared();',
    "js/shared.js": "export function shared() {}",
}


def test_styles_are_joined_in_the_order_of_their_imports():
    sources = {
        "css/page.css": '@import "z/b.css";\n@import "a.css";\nc',
        "css/a.css": "a",
        "css/z/b.css": "b",
    }
    assert join_files(sources) == {"css/page.css": "ba\n\nc"}


def test_a_script_holds_each_module_once_in_order_but_none_that_the_base_script_has():
    joined = join_files(
        BASE
        | {
            "js/page.js": 'import "./b.js";\nimport {\n  one,\n  two,\n} from "./a.js";',
            "js/b.js": 'import { one } from "./a.js";\nimport { shared } from "./shared.js";',
            "js/a.js": "export const one = 1;\nexport async function two() {}\nconst three = 3;",
            "js/alone.js": "print();",
        }
    )
    assert set(joined) == {BASE_SCRIPT, "js/page.js"}
    script = joined["js/page.js"]
    assert script.startswith(f'import {{ shared }} from "../{BASE_SCRIPT}";')
    assert re.findall("// (.+)", script) == ["js/a.js", "js/b.js", "js/page.js"]
    assert "const [one, two] = " in script
    assert joined[BASE_SCRIPT].endswith("export { shared };\n")


@pytest.mark.parametrize(
    "line",
    [
        "export let count = 0;",
        "export default 1;",
        "export const shared = 1;",
        'import { shared as other, x } from "./shared.js";',
    ],
)
def test_what_cannot_be_joined_is_refused(line):
    with pytest.raises(ValueError, match=r"js/page\.js can't be joined"):
        join_files(BASE | {"js/page.js": f'import "./shared.js";\n{line}'})


def test_the_import_page_which_is_the_heaviest_has_at_most_50_kb_of_script_and_style(settings, tmp_path):
    settings.STATIC_ROOT = tmp_path
    call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=["admin", "ext", "*-4.*"])
    names = [
        *("css/pages/desk.css", "css/set-up/set-up.css", "css/set-up/import.css"),
        "django_htmx/htmx-2.min.js",
        *("js/theme.js", BASE_SCRIPT, "js/pages/desk/main.js", "js/set-up/import.js"),
    ]
    sent = [Path(tmp_path, f"{name}.gz").read_bytes() for name in names]
    assert sum(map(len, sent)) <= 50_000
    imports = re.findall(rb'(?:from|import) ?"([^"]+\.(?:js|css))"', b"".join(map(gzip.decompress, sent)))
    assert {path.lstrip(b"./").decode() for path in imports} == {BASE_SCRIPT}
