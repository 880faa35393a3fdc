"""IPython's syntax, rewritten line for line as Python. Nothing here runs anything."""

import ast
import re
import textwrap

# Magics that run the Python they are given, and only time or silence it.
WRAPPERS = {"time", "timeit", "capture", "prun", "debug", "memit"}
LINE = re.compile(r"([ \t]*+)((?:[\w.,()\[\] ]+=[ \t]*)?)([%!?])%?(\w*)(.*)")
OPTIONS = re.compile(r"^(\s+-(?:[nrp]\s*\d+|[oqtc]\b|-no-raise-error))*\s*")
HELP = re.compile(r"([ \t]*)[\w.*]+\?\??[ \t]*")
PROMPT = re.compile(r"^(>>>|\.\.\.|In \[\d*\]:| {3,}\.\.\.:)( |$)", re.M)


def cell_as_python(source: str) -> str:
    """The cell without its cell magics, pasted prompts and common indentation."""
    if source.lstrip().startswith((">>> ", "In [")):
        source = PROMPT.sub("", source)
    if source.lstrip("\n").startswith((" ", "\t")):
        source = textwrap.dedent(source)
    lines = source.split("\n")
    for index, line in enumerate(lines):
        if line.startswith("%%"):
            name, _, arguments = line[2:].partition(" ")
            if name not in WRAPPERS:
                body = "\n".join(lines[index + 1 :]) + "\n"
                return f"get_ipython().run_cell_magic({name!r}, {arguments!r}, {body!r})"
            lines[index] = ""
        elif line.strip():
            break
    return "\n".join(lines)


def line_as_python(line: str) -> str | None:
    """What stands in for a magic, shell or help line. None if it is none of those."""
    if asked := HELP.fullmatch(line):
        return f"{asked[1]}pass"
    if not (magic := LINE.fullmatch(line)):
        return None
    indent, target, escape, name, arguments = magic.groups()
    if escape == "%" and name in WRAPPERS:
        return indent + target + (OPTIONS.sub("", arguments) or "None")
    return f"{indent}{target}[]"


def wrapped_code(node: ast.stmt) -> str | None:
    """The Python inside an exported `get_ipython().run_cell_magic("time", "", …)` or its like."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython")), method), values)):
            texts = [str(value.value) for value in values if isinstance(value, ast.Constant)]
            if method == "run_cell_magic" and len(texts) == 3 and texts[0] in WRAPPERS:
                return texts[2]
            if method == "run_line_magic" and len(texts) == 2 and texts[0] in WRAPPERS:
                return OPTIONS.sub("", " " + texts[1])
    return None
