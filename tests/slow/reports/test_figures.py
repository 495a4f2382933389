"""Every figure can be exported."""

import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from PIL import Image

from isolect import IsolectError
from isolect.reports.panels.registry import FIGURES


def test_figures(demo, tmp_path):
    with demo:
        for name in FIGURES.keys() - {"information", "confusions"}:
            path = demo.export(name, tmp_path / f"{name}.svg", "features").path
            assert len(ElementTree.parse(path).getroot()) > 5
        image = Image.open(demo.export("mds_map", tmp_path / "map.png", "lexical").path)
        assert image.width > 1500 and len(image.getcolors(10**6)) > 100
        pdf = demo.export("heat_map", tmp_path / "map.pdf", "lexical").path
        with pytest.raises(IsolectError, match="Choose with --measure"):
            demo.export("heat_map", tmp_path / "x.svg")
    if not shutil.which("pdftotext"):
        pytest.skip("reading the PDF needs pdftotext")
    assert b"Levantine" in subprocess.run(["pdftotext", pdf, "-"], capture_output=True, check=True).stdout
