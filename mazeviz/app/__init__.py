"""The window: its loop, and what keys and the pointer do."""
