"""The sample rule on screen."""

from mazeviz.view.sample_rule.board import draw_growth, draw_picks
from mazeviz.view.sample_rule.explanation import explain_square
from mazeviz.view.sample_rule.panel import draw_code_panel, draw_growth_panel, growth_caption
from mazeviz.view.track_view import GrowthView

SAMPLE_VIEW = GrowthView(draw_growth, draw_growth_panel, growth_caption, draw_code_panel, explain_square, draw_picks)
