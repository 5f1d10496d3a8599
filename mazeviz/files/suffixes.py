"""The endings of the files that mazeviz opens. What a file holds counts for more than its name."""

SHOWS = (".mazeviz",)
PICTURES = (".png", ".gif", ".bmp", ".jpg", ".jpeg", ".pbm", ".pgm", ".ppm", ".tif", ".tiff", ".webp", ".avif")
TEXTS = (".txt", ".csv", ".tsv", ".json", ".map", ".lay", ".maze")
OPENABLE = SHOWS + PICTURES + TEXTS
