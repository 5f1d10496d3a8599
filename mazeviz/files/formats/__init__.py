"""The formats that mazeviz writes."""
