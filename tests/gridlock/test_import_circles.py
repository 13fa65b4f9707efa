"""An import under `TYPE_CHECKING` counts too: a reader has to follow it like any other."""

import grimp
import pytest


@pytest.mark.parametrize(
    ("lower", "upper"),
    [("engine.proof_guide", "engine.rules"), ("portal.figures.sections", "portal.figures.charts")],
)
def test_a_module_does_not_import_what_is_built_on_it(lower, upper):
    graph = grimp.build_graph(lower.partition(".")[0], cache_dir=None)

    assert graph.find_shortest_chain(importer=lower, imported=upper) is None
