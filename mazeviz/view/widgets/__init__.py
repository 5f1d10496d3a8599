"""The one set of widgets. Menus, dialogs and the controls round the board are all built from it."""
