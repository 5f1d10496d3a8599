"""Writes the still pictures of a film: the last one as PNG, or a page for each as PDF."""

from collections.abc import Iterator
from io import BytesIO
from typing import BinaryIO

from PIL import Image
from PIL.PdfParser import IndirectReference, PdfDict, PdfName, PdfParser
from pygame import Surface

from mazeviz.files.video.film import Film

PAGE_WIDTH = 960  # points, as slides are


def as_image(surface: Surface) -> Image.Image:
    return Image.frombuffer("RGB", surface.size, surface.get_buffer(), "raw", "BGRX", surface.get_pitch(), 1)


def write_surface(file: BinaryIO, surface: Surface) -> None:
    as_image(surface).save(file, "PNG", compress_level=3)


def write_poster(file: BinaryIO, film: Film) -> Iterator[float]:
    last = None
    for share, last in film.stills():  # noqa: B007
        yield 0.8 * share
    assert last
    write_surface(file, last)


def write_pdf(file: BinaryIO, film: Film) -> Iterator[float]:
    """Each page is a picture, so the user's words cannot be taken for anything else.

    The pages are written one by one. `Image.save` would hold them all, or read the whole file again to add some.
    """
    with PdfParser(f=file) as pdf:
        pdf.start_writing()
        pdf.write_header()
        pdf.pages_ref = pdf.next_object_id(0)  # each page names the list of pages, which is written last
        for share, surface in film.stills():
            pdf.pages.append(write_pdf_page(pdf, as_image(surface)))
            yield share
        pdf.write_obj(pdf.pages_ref, Type=PdfName("Pages"), Count=len(pdf.pages), Kids=pdf.pages)
        pdf.info["Title"] = "mazeviz"
        pdf.write_xref_and_trailer(pdf.write_obj(None, Type=PdfName("Catalog"), Pages=pdf.pages_ref))


def write_pdf_page(pdf: PdfParser, image: Image.Image) -> IndirectReference:
    image.save(jpeg := BytesIO(), "JPEG", quality=92, subsampling=0)
    picture = pdf.write_obj(
        None,
        stream=jpeg.getvalue(),
        Type=PdfName("XObject"),
        Subtype=PdfName("Image"),
        Filter=PdfName("DCTDecode"),
        ColorSpace=PdfName("DeviceRGB"),
        BitsPerComponent=8,
        Width=image.width,
        Height=image.height,
    )
    size = PAGE_WIDTH, PAGE_WIDTH * image.height / image.width
    contents = pdf.write_obj(None, stream=b"%f 0 0 %f 0 0 cm /picture Do" % size)  # scaled to fill the page
    resources = PdfDict(XObject=PdfDict(picture=picture))
    return pdf.write_page(None, MediaBox=[0, 0, *size], Resources=resources, Contents=contents)
