"""Alerts that say whose handoffs broke."""

from tests.support.traffic import refund_story, runs_of

TENANT = "dimensions: [{name: tenant, attribute: acme.tenant}]\n"


def runs(site, tenant, how_many, *, broken=False, ago=0):
    story = refund_story(broken=broken)
    story[-1]["attributes"] = {"acme.tenant": tenant} if tenant else {}
    return runs_of(story, how_many, site.now - ago, spacing=1 / how_many)


def test_a_rate_by_tenant_fires_for_a_small_tenant_that_the_routes_rate_hides(site):
    rule = "{name: mine, rate: {above: 0.5, min_count: 3, by: tenant}}"
    site.use(TENANT + f"alerts: [{{name: veto_spike, enabled: false}}, {rule}]")
    site.receive(runs(site, "o'hara", 3, broken=True), runs(site, "big", 8), runs(site, "big", 2, broken=True))
    site.receive(runs(site, None, 3))
    (told,) = site.evaluate()
    (alert,) = told["alerts"]
    assert told["title"] == "mine: triage → refunds (shop, production), tenant=o'hara"
    assert (alert["labels"]["tenant"], alert["values"]["total"]) == ("o'hara", 3)
    examples = [site.store.verdict(url.rpartition("/")[2]) for url in alert["examples"]]
    assert [verdict.dimensions["tenant"] for verdict in examples] == ["o'hara"] * 3


def test_a_spike_says_when_it_is_concentrated_in_one_value(site):
    site.use(TENANT)
    site.receive(runs(site, "big", 60, ago=90))
    site.receive(runs(site, "acme", 14, broken=True), runs(site, "big", 14))
    (told,) = site.evaluate()
    (found,) = told["alerts"][0]["concentrated"]
    assert (found["value"], found["affected"]) == ("acme", found["all_affected"])
    assert "Concentrated in tenant=acme, with" in told["text"]
    assert site.store.query("SELECT concentrated FROM alerts") == [{"concentrated": [found]}]


def test_a_tenant_that_has_most_of_the_traffic_is_not_blamed(site):
    site.use(TENANT)
    site.receive(runs(site, "big", 30, ago=60))
    site.receive(runs(site, "big", 12, broken=True), runs(site, "acme", 2, broken=True))
    (told,) = site.evaluate()
    assert told["alerts"][0]["concentrated"] == []
