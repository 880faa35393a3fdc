"""Cut an exported script back into cells: nbconvert's, Colab's, the percent format, or plain."""

import re

from autograder.grading.repair.document import Cell

PERCENT = re.compile(r"^# ?%%((?:[ \t].*)?)$", re.M)
PROMPT = re.compile(r"^# In ?\[[ \d*]*\]:?[ \t]*$", re.M)
COMMENTED_MAGIC = re.compile(r"^# (%%?(?:time|timeit|capture|writefile)\b)", re.M)
COLAB_MAGIC = "# Commented out IPython magic to ensure Python compatibility.\n"
# A paragraph of comments, or a bare string, between top-level statements.
PROSE = re.compile(
    r'(?:\A|(?<=\n\n))((?:#.*\n)++|"""(?:[^"]|"(?!""))*+"""\n)(?=\n++(?![ \t]|el(?:se|if)\b)|\Z)'
)


def script_cells(text: str) -> list[Cell]:
    if PERCENT.search(text):
        head, *rest = PERCENT.split(text)
        cells = _unmarked(head) + list(map(_percent_cell, rest[::2], rest[1::2]))
    else:
        cells = [cell for part in PROMPT.split(text) for cell in _unmarked(part)]
    return [cell for cell in cells if cell.lines]


def _percent_cell(header: str, body: str) -> Cell:
    body = body.strip("\n")
    named = re.search(r'"grade_id": "([^"]*)"', header)
    grade_id = named[1] if named else ""
    if re.search(r"\[(markdown|md|raw)\]", header):
        return Cell("markdown", _uncomment(body), grade_id=grade_id)
    return Cell("code", COMMENTED_MAGIC.sub(r"\1", body), grade_id=grade_id)


def _unmarked(text: str) -> list[Cell]:
    cells = []
    code = ""
    for index, part in enumerate(PROSE.split(text.strip("\n") + "\n")):
        if index % 2 == 0 or code.count('"""') % 2:  # or inside a string, despite its looks
            code += part
            continue
        cells.append(Cell("code", code.strip("\n")))
        code = ""
        if part.startswith(COLAB_MAGIC):
            cells.append(Cell("code", _uncomment(part.removeprefix(COLAB_MAGIC))))
        elif not re.match(r"#!|# (-\*- )?coding[:=]|# ---\n# jupyter:", part):
            cells.append(Cell("markdown", _uncomment(part)))
    return [*cells, Cell("code", code.strip("\n"))]


def _uncomment(text: str) -> str:
    text = text.strip("\n")
    if text.startswith('"""'):
        return text[3:].removesuffix('"""').strip("\n")
    return re.sub(r"^# ?", "", text, flags=re.M)
