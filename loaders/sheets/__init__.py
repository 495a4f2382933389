"""Tables and workbooks: reading their cells, finding their layout, and splitting cells into forms."""
