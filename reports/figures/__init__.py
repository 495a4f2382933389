"""Charts and maps, drawn from plain data as SVG, so that the page and an exported figure are one and the same.

Nothing here sees a study. Bare numbers in the drawing code are pixels, with y running downwards.
"""
