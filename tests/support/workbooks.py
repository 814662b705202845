import io
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook


def as_workbook(rows, edit=None):
    workbook = Workbook()
    for row in rows:
        workbook.active.append(row)
    if edit:
        edit(workbook)
    out = io.BytesIO()
    workbook.save(out)
    return out.getvalue()


def with_xml(part, old, new, rows=(["Name"], ["Ana"])):
    """A workbook with some XML replaced, for shapes that openpyxl would not write."""
    with (
        ZipFile(io.BytesIO(as_workbook(rows))) as plain,
        ZipFile(out := io.BytesIO(), "w", ZIP_DEFLATED) as changed,
    ):
        assert old in plain.read(part)
        for name in plain.namelist():
            changed.writestr(name, plain.read(name).replace(old, new) if name == part else plain.read(name))
    return out.getvalue()


def with_rows(xml):
    return with_xml("xl/worksheets/sheet1.xml", b"</sheetData>", xml + b"</sheetData>")
