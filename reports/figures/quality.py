"""Charts of how far a measure can be trusted: reliability, validation, fits, and agreement with other measures."""

from isolect.reports.figures.colours import BLUE, ORANGE, as_hex, ramp
from isolect.reports.figures.svg import FAINT, INK, Scale, Svg, axes, label, pairs, widest, x_axis
from isolect.reports.panels import Missing, Panel, Subject, number, p_value

NO_FIT = "Weights are fitted by the measure features, which needs cognate judgements."
NO_MATRIX = "Load coordinates, or a matrix of perceptual distances or intelligibility scores, to validate this measure."
NO_INFORMATION = "Mutual information comes with a feature table, or a measure whose method is cosine."


def alpha(subject: Subject) -> Panel:
    rows, sql = subject.require(
        "alpha", f"Cronbach's α takes three {subject.plural} and two {subject.item}s that vary."
    )
    svg = Svg(520, 330)
    x, y = Scale(0, rows["n_concepts"][-1], 62, 505), Scale(max(min(0, *rows["alpha_low"]), -0.5), 1, 285, 12)
    axes(svg, x, y, f"{subject.item}s", "Cronbach's α", whole_x=True)
    low, high, mean = (
        [(x(n), y(max(v, y.low))) for n, v in rows.select("n_concepts", name).rows()]
        for name in ("alpha_low", "alpha_high", "alpha")
    )
    svg.add("polygon", points=pairs(low + high[::-1]), fill=BLUE, opacity=0.18)
    svg.line([(x.start, y(0.7)), (x.end, y(0.7))], FAINT, stroke_dasharray="4 3")
    svg.line(mean, BLUE, 2)
    svg.dot(*mean[-1], BLUE, 3)
    caption = (
        f"α is {number(rows['alpha'][-1], 2)} for the {rows['n_concepts'][-1]} {subject.item}s that vary. "
        "The band holds 95% of random subsets of each size, and the dashes mark the usual threshold of 0.7."
    )
    return Panel("Reliability", caption, sql, svg.render("Cronbach's alpha by length of list"))


def validation(subject: Subject) -> Panel:
    tests = subject.ask("validation")[0].filter(directions="averaged").drop_nulls("r")
    if tests.is_empty():
        raise Missing(NO_MATRIX)
    svg, queries = Svg(520, 370 * tests.height), []
    for place, test in enumerate(tests.iter_rows(named=True)):
        rows, sql = subject.ask("validation_points", matrix=test["matrix"])
        top = 370 * place
        x, y = Scale.over(rows["outside"], 62, 500), Scale.over(rows["distance"], top + 325, top + 32)
        axes(svg, x, y, "kilometres apart" if test["matrix"] == "geography" else label(test["matrix"]), "mean distance")
        svg.text(
            62, top + 14, f"r = {number(test['r'], 2)}, {p_value(test['p_value'])} by Mantel's test", font_weight="bold"
        )
        for a, b, outside, distance in rows.rows():
            few = rows.height < 300
            svg.dot(
                x(outside), y(distance), BLUE, 3.2 if few else 1.8, tip=f"{a} – {b}" * few, opacity=0.7 if few else 0.4
            )
        queries.append(sql)
    caption = "A dot is a pair of varieties, with its directions averaged."
    caption += " 2,000 pairs are drawn; the correlation is of them all." * (max(tests["n_pairs"]) > 2000)
    return Panel("Validation", caption, "\n\n".join(queries), svg.render("The measure against outside matrices"))


def weights(subject: Subject) -> Panel:
    rows, sql = subject.require("weights", NO_FIT)
    names = [name.replace("_", " ") for name in rows["parameter"]]
    left = widest(names) + 16
    svg = Svg(520, 20 * rows.height + 58)
    x = Scale(0, max(rows["value"]) * 1.14, left, 510)
    x_axis(svg, x, 6, svg.height - 46, "cost")
    for place, (name, value) in enumerate(zip(names, rows["value"], strict=True)):
        y = 18 + 20 * place
        svg.add("rect", x=left, y=y - 7, width=x(value) - left, height=14, fill=ORANGE if name == "indel" else BLUE)
        svg.text(left - 8, y, name, "end")
        svg.text(x(value) + 5, y, number(value, 2), size=11, fill=FAINT)
    caption = (
        "What a difference in each feature costs, fitted to the whole study; for place and constriction, across the "
        "whole range. A low weight means that cognates often differ in it. A rare feature's weight rests on few words."
    )
    return Panel("Fitted weights", caption, sql, svg.render("Fitted feature weights"))


def separation(subject: Subject) -> Panel:
    subject.require("weights", NO_FIT)
    if subject.about["costs"] != "features" or subject.about["method"] != "levenshtein" or subject.level != "variety":
        raise Missing("This is drawn for one fit to all the varieties, as in the measure features.")
    if subject.about["vowels"] == "measured":
        raise Missing("Distances of cognates and of other words are drawn for transcribed vowels only.")
    rows, sql = subject.require("separation", NO_FIT)
    svg = Svg(520, 330)
    x, y = Scale(0, max(rows["distance_from"]) + 0.05, 62, 505), Scale(0, max(rows["share"]) * 1.04, 285, 32)
    axes(svg, x, y, "distance between two forms of one concept", "share of the pairs")
    svg.legend(62, 12, [("cognates", BLUE, False), ("other words", ORANGE, False)])
    for cognate, start, share in rows.rows():
        size = {"width": max(x(0.05) - x(0) - 0.5, 0.5), "height": y(0) - y(share)}
        svg.add("rect", x=x(start), y=y(share), **size, fill=BLUE if cognate else ORANGE, opacity=0.6)
    fit = subject.ask("fits")[0].row(0, named=True)
    caption = (
        f"The separation factor is {number(fit['separation'], 2)} as fitted and "
        f"{number(fit['held_out_separation'], 2)} on held-out concepts, against {number(fit['unit_separation'], 2)} "
        "under unit costs."
    )
    return Panel("Cognates and other words", caption, sql, svg.render("Distances of cognates and of other words"))


def information(subject: Subject) -> Panel:
    rows, sql = subject.require("information_by_k", NO_INFORMATION)
    svg = Svg(520, 300)
    x, y = Scale.over(rows["k"], 62, 505), Scale.over([0, *rows["bits"]], 255, 12)
    axes(svg, x, y, "number of clusters", "mean mutual information (bits)", whole_x=True)
    svg.line([(x(k), y(bits)) for k, bits in rows.rows()], BLUE, 2)
    for k, bits in rows.rows():
        svg.dot(x(k), y(bits), BLUE, tip=number(bits))
    caption = (
        "The mean over all pairs of features, within the clusters of complete link. Small clusters raise it by chance."
    )
    return Panel("Mutual information", caption, sql, svg.render("Mutual information by number of clusters"))


def measures_compared(subject: Subject) -> Panel:
    rows, sql = subject.ask("measures_compared")
    names = rows["measure"].unique(maintain_order=True).to_list()
    if len(names) < 2 or len(subject.lects) < 3:
        raise Missing("This takes two measures on three or more varieties: isolect analyze STUDY --measure pmi.")
    room = widest(map(label, names))
    left, top = room + 16, room * 0.8 + 20
    svg = Svg(left + 46 * len(names) + room * 0.62, top + 30 * len(names) + 8)
    for place, name in enumerate(names):
        svg.text(left - 6, top + 30 * place + 15, label(name), "end")
        svg.text(left + 46 * place + 23, top - 6, label(name), turn=-50)
    for one, other, r in rows.fill_nan(None).drop_nulls().rows():
        x, y = left + 46 * names.index(other), top + 30 * names.index(one)
        svg.add("rect", x=x, y=y, width=45, height=29, fill=as_hex(ramp(max(r, 0))))
        svg.text(x + 22.5, y + 14.5, number(r, 2), "middle", 11, fill="#fff" if r > 0.62 else INK)
    caption = "Pearson's r between the measures, over speakers and hearers."
    caption += " On 200 of the varieties." * (len(subject.lects) > 200)
    return Panel("Measures compared", caption, sql, svg.render("Correlations between the measures"))
