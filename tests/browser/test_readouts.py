"""The digits that the readouts beside a figure show."""

from playwright.sync_api import expect


def in_sight(tab):
    return tab[".side > .readouts [data-readout]:visible"].evaluate_all(
        "all => all.map((each) => each.dataset.readout)"
    )


def test_zeros_at_the_end_show_only_under_the_hand(tab, served):
    tab.open(served, "lesson=line")
    spare = tab['[data-readout="slope"] .spare']
    expect(spare).to_have_text("000")
    expect(spare).to_have_css("opacity", "0")
    tab['[data-control="lam"]'].hover()
    tab.page.mouse.down()
    expect(spare).to_have_css("opacity", "1")
    tab.page.mouse.up()


def test_a_rounded_readout_gives_way_to_a_question_and_gives_nothing_away(tab, served):
    tab.open(served, "lesson=valley")
    assert in_sight(tab) == ["answer", "kappas"]
    tab.reads(answer="(0.97, 0.96)", x1="0.9672")
    tab.page.goto(f"{served}#lesson=valley&hide=x1")
    tab.reads(answer="?", x1="?", x2="0.9623")
    assert in_sight(tab) == ["x1", "x2", "kappas"]
    tab.page.goto(f"{served}#lesson=tls&preset=pearson")
    assert in_sight(tab.settle("tls")) == ["ols_slope", "tls_slope"]
