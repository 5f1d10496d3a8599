"""Saved shows: versioned JSON. docs/files.md says what each field means."""
