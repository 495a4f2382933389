"""Charts and maps, drawn as SVG so that the page and an exported figure are one and the same."""
