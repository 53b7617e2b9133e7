"""Small PDFs, and what a page has drawn of them."""

HELVETICA = "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>"


def document(*pages, resources=HELVETICA, catalog="", trailer=""):
    """Each page is its drawing commands, on 200 by 100 points."""
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 200 100]"
        f"/Resources<<{resources}>>>>",
    ]
    for commands in pages:
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(commands)}>>stream\n{commands}\nendstream")
    size = len(objects) + 1
    text, index = "%PDF-1.4\n", f"xref\n0 {size}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        index += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    end = f"trailer<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{len(text)}\n%%EOF\n"
    return (text + index + end).encode()


def colour_at(canvas, x, y):
    """Red, green and blue at a point, which is given as shares of the canvas's size."""
    return canvas.evaluate(
        """(canvas, [x, y]) => [...canvas.getContext('2d')
            .getImageData(x * canvas.width, y * canvas.height, 1, 1).data].slice(0, 3)""",
        [x, y],
    )
