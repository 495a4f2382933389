"""Small shaded matrices: the confusions of the phone classifiers, and the correlations between measures."""

import polars as pl

from isolect.reports.figures.colours import as_hex, ink_on_ramp, ramp
from isolect.reports.figures.svg import Svg, label, widest
from isolect.reports.wording import number

_MOST_PHONES_SIDE_BY_SIDE = 11  # With more, the cells are smaller and the matrices stand under each other.


def draw_confusions(rows: pl.DataFrame) -> str:
    """Draw one matrix for each model, from rows of `model`, `expected`, `predicted`, `n` and `share`."""
    phones = rows["expected"].unique(maintain_order=True).to_list()
    models = rows["model"].unique(maintain_order=True).to_list()
    side_by_side = len(phones) <= _MOST_PHONES_SIDE_BY_SIDE
    cell = 40 if side_by_side else 24
    font_size = 11 if side_by_side else 9
    side = cell * len(phones)
    room = side + 80  # for one matrix with its labels
    svg = Svg(room * len(models), room) if side_by_side else Svg(room, room * len(models))
    for place, model in enumerate(models):
        left, top = (56 + room * place, 64) if side_by_side else (56, 64 + room * place)
        svg.text(left, top - 52, model, size=13, font_weight="bold")
        svg.text(left + side / 2, top - 32, "heard as", "middle", 11)
        svg.text(left - 44, top + side / 2, "transcribed as", "middle", 11, turn=-90)
        svg.add("rect", x=left, y=top, width=side, height=side, fill=as_hex(ramp(0)))
        for index, phone in enumerate(phones):
            svg.text(left + cell * (index + 0.5), top - 11, label(phone), "middle", 13)
            svg.text(left - 8, top + cell * (index + 0.5), label(phone), "end", 13)
        for _, expected, predicted, n_tokens, share in rows.filter(model=model).rows():
            x = left + cell * phones.index(predicted)
            y = top + cell * phones.index(expected)
            tip = f"{expected} as {predicted}: {share:.0%}"
            ink = ink_on_ramp(share)
            svg.add("rect", tip, x=x, y=y, width=cell, height=cell, fill=as_hex(ramp(share)))
            svg.text(x + cell / 2, y + cell / 2, str(n_tokens), "middle", font_size, fill=ink, pointer_events="none")
    return svg.render("Confusion matrices of the phones")


def draw_correlations(rows: pl.DataFrame) -> str:
    """Draw rows of `measure`, `other` and `r`. A negative r is shaded like 0."""
    names = rows["measure"].unique(maintain_order=True).to_list()
    cell_width, cell_height = 46, 30
    name_width = widest(map(label, names))
    left = name_width + 16
    top = name_width * 0.8 + 20  # A slanted name takes 0.8 of its width upwards, and 0.62 to the right.
    svg = Svg(left + cell_width * len(names) + name_width * 0.62, top + cell_height * len(names) + 8)
    for place, name in enumerate(names):
        svg.text(left - 6, top + cell_height * place + cell_height / 2, label(name), "end")
        svg.text(left + cell_width * place + cell_width / 2, top - 6, label(name), turn=-50)
    width, height = cell_width - 1, cell_height - 1
    for measure, other, r in rows.fill_nan(None).drop_nulls().rows():
        x = left + cell_width * names.index(other)
        y = top + cell_height * names.index(measure)
        svg.add("rect", x=x, y=y, width=width, height=height, fill=as_hex(ramp(max(r, 0))))
        svg.text(x + width / 2, y + height / 2, number(r, 2), "middle", 11, fill=ink_on_ramp(r))
    return svg.render("Correlations between the measures")
