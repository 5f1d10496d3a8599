"""The tile rule on screen."""

from mazeviz.view.tile_rule.board import draw_growth, draw_marks
from mazeviz.view.tile_rule.explanation import explain_square
from mazeviz.view.tile_rule.panel import draw_code_panel, draw_growth_panel, growth_caption
from mazeviz.view.track_view import GrowthView

TILE_VIEW = GrowthView(draw_growth, draw_growth_panel, growth_caption, draw_code_panel, explain_square, draw_marks)
