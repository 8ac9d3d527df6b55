"""render, as a user calls it."""

import struct
import unittest
from xml.etree import ElementTree

from program import ProgramTest

SVG = "{http://www.w3.org/2000/svg}"


class Render(ProgramTest):
    def test_the_suffix_chooses_the_format(self):
        self.output("render acorn -g 100 -o a.PNG --size 300x200 --theme dark")
        png = (self.folder / "a.PNG").read_bytes()
        self.assertEqual((png[1:4], struct.unpack(">II", png[16:24])), (b"PNG", (300, 200)))
        self.assertIn("4 frames", self.output("render glider -o a.gif --region=-2,-2,8,6 --zoom 10 --follow"))
        gif = (self.folder / "a.gif").read_bytes()
        self.assertEqual((gif[:6], struct.unpack("<HH", gif[6:10])), (b"GIF89a", (80, 60)))
        self.assertIn(b"NETSCAPE2.0", gif)

    def test_a_plot_has_labelled_axes_and_keeps_names_as_text(self):
        name = "<script>&\x07\udcff\uffff.rle"
        (self.folder / name).write_text("b2o$2o$bo!")
        self.output(f"render {name} -g 1200 -o plot.svg")
        svg = ElementTree.parse(self.folder / "plot.svg")
        texts = [text.text for text in svg.iter(SVG + "text")]
        self.assertLessEqual({"Generation", "Population", "0", "300", "1,200"}, set(texts))
        self.assertTrue(any(text.startswith("<script>&") for text in texts))
        self.assertEqual(len(svg.find(SVG + "polyline").get("points").split()), 1201)

    def test_an_empty_pattern_is_drawn_too(self):
        for suffix in ("png", "gif", "svg"):
            self.output(f"render diehard --rule B/S -g 1 -o empty.{suffix}")
        self.assertEqual(len(self.files()), 3)

    def test_mistakes_are_named_and_leave_no_file(self):
        for options, status, words in [
                ("-o a.jpg", 2, ".png, .gif or .svg"),
                ("-o a.png --frames 3", 2, "--frames: does not apply"),
                ("-o a.png --zoom 1/3", 2, "power of two"),
                ("-o a.png --size 99999x1", 2, "16384"),
                ("-o a.png --region 1,2,3", 2, "--region"),
                ("-o a.svg -g 1e9 --every 1", 2, "million"),
                ("-o a.png --region 0,0,99999,9 --zoom 1", 1, "zoom out"),
                ("-o missing/a.png -g 1e30", 1, "missing/a.png")]:
            self.assert_fails(f"render acorn {options}", status, words)
        self.assert_fails("render --soup 1000000 -o a.png --memory 64M", 1, "GiB")
        self.assertEqual(self.files(), [])


if __name__ == "__main__":
    unittest.main()
