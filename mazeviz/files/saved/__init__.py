"""Saved shows: versioned JSON. docs/saving.md says what each field means."""
