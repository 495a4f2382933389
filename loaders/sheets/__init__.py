"""Tables and workbooks: finding their layout, reading by it, and splitting their cells."""
