"""Pictures that can be compared. A failed comparison of raw bytes would print megabytes, and hide the test's name."""

import pygame
from PIL import Image, ImageChops


class Picture:
    def __init__(self, surface):
        self.image = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))

    def __eq__(self, other):
        return self.image == other.image

    def __repr__(self):
        return f"<picture of {self.image.width}x{self.image.height}>"

    @property
    def is_black(self):
        return self.image.getbbox() is None

    def differing_box(self, other):
        """Left, top, right and bottom."""
        return ImageChops.difference(self.image, other.image).getbbox()
