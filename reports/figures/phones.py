"""The confusion matrices of the phone classifiers."""

from isolect.reports.figures.colours import as_hex, ramp
from isolect.reports.figures.svg import INK, Svg, label
from isolect.reports.panels import Panel, Subject


def confusions(subject: Subject) -> Panel:
    rows, sql = subject.require("phone_confusions", "Phones are recognised by isolect phones STUDY.")
    phones, models = (
        rows["expected"].unique(maintain_order=True).to_list(),
        rows["model"].unique(maintain_order=True).to_list(),
    )
    cell = 40 if len(phones) <= 11 else 24
    side, beside = cell * len(phones) + 80, len(phones) <= 11
    svg = Svg(side * (len(models) if beside else 1), side * (1 if beside else len(models)))
    for place, model in enumerate(models):
        left, top = 56 + side * place * beside, 64 + side * place * (not beside)
        svg.text(left, top - 52, model, size=13, font_weight="bold")
        svg.text(left + cell * len(phones) / 2, top - 32, "heard as", "middle", 11)
        svg.text(left - 44, top + cell * len(phones) / 2, "transcribed as", "middle", 11, turn=-90)
        svg.add("rect", x=left, y=top, width=cell * len(phones), height=cell * len(phones), fill=as_hex(ramp(0)))
        for number, phone in enumerate(phones):
            svg.text(left + cell * (number + 0.5), top - 11, label(phone), "middle", 13)
            svg.text(left - 8, top + cell * (number + 0.5), label(phone), "end", 13)
        for _, expected, predicted, n, share in rows.filter(model=model).rows():
            x, y = left + cell * phones.index(predicted), top + cell * phones.index(expected)
            svg.add(
                "rect",
                f"{expected} as {predicted}: {share:.0%}",
                x=x,
                y=y,
                width=cell,
                height=cell,
                fill=as_hex(ramp(share)),
            )
            colour = "#fff" if share > 0.62 else INK
            svg.text(
                x + cell / 2, y + cell / 2, str(n), "middle", 11 if beside else 9, fill=colour, pointer_events="none"
            )
    caption = "Numbers of tokens, shaded by their share of the row. No model had heard the participant."
    return Panel("Confusions", caption, sql, svg.render("Confusion matrices of the phones"), wide=True)
