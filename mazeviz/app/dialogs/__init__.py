"""Menus, forms and lists. They lie on a stack, and the top one gets the keys."""
