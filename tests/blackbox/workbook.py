"""Writes plans as openpyxl saves them, into the working folder."""

import zipfile

from openpyxl import Workbook
from openpyxl.styles import Font

HEADER = ["Test case ID", "Test case name", "Step description", "Expected result"]


def sheet(book, name, rows):
    page = book.create_sheet(name)
    for row in rows:
        page.append(row)
    return page


book = Workbook()
book.active["A1"] = "Release 4"
media = sheet(book, "Media", [["Nightly"], [], HEADER, [1, "First", "Open Media", '"Läuft" is shown'], [None, None, "Tap Play"]])
media.merge_cells("A4:A5")
media.merge_cells("D4:D5")
media["XFD1048576"] = "far away"
sheet(book, "Home", [["Action", "ID", "Owner", "Expected"], ["Open Home", "B", "lab", None]])
sheet(book, "Old", [HEADER, ["C", "Third", "Open Climate"]]).sheet_state = "hidden"
book.save("plan.xlsx")

media["D4"] = '=CONCAT("a", "b")'
book.save("formula.xlsx")

edited = Workbook()
steps = sheet(edited, "Steps", [HEADER, *([number, "", "Tap Play"] for number in [1.1, 1.2, 1.10])])
steps["C3"].font = Font(strike=True)
edited.save("edited.xlsx")

with zipfile.ZipFile("bomb.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bomb:
    bomb.writestr("xl/sharedStrings.xml", bytes(129 << 20))
