"""Everything that the user can ask for. Keys, clicks, menus, the palette and tests all run these commands."""
