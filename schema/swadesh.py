"""The built-in concept list."""

from importlib.resources import files


def swadesh_list() -> list[tuple[str, str]]:
    """The 207 concepts, each with a sentence that pins down its meaning."""
    lines = (files("isolect.schema") / "reference" / "swadesh207.tsv").read_text(encoding="utf-8").splitlines()
    return [(concept, context) for concept, _, context in (line.partition("\t") for line in lines[1:])]
